#include "base/leftovers.hpp"

#include <csignal>

#include <gtest/gtest.h>

#include "base/files.hpp"
#include "base/temporary_folder.hpp"

namespace stockade {
namespace {

void be_interrupted_while_writing(const std::filesystem::path& output, const std::filesystem::path& scratch) {
    // A shell starts its background jobs with this signal ignored.
    std::signal(SIGINT, SIG_DFL);
    // The folder that holds both belongs to the parent of this process.
    for (std::atomic<const char*>& inherited : Leftover::paths) inherited = nullptr;
    const TidyInterrupts tidy_interrupts;
    const Leftover folder(scratch.string());
    OutputFile file(output);
    file.write("half of it");
    std::raise(SIGINT);
}

TEST(LeftoversDeathTest, AnInterruptRemovesDraftsAndTemporaryFolders) {
    TemporaryFolder folder;
    const std::filesystem::path output = folder.write("report", "the earlier one");
    folder.write("scratch/output", "some");
    EXPECT_EXIT(be_interrupted_while_writing(output, folder / "scratch"), testing::KilledBySignal(SIGINT), "");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
    EXPECT_EQ(read_file(output), "the earlier one");
}

}  // namespace
}  // namespace stockade
