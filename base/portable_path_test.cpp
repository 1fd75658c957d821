#include "base/portable_path.hpp"

#include <gtest/gtest.h>

#include "testing/files.hpp"

namespace stockade {
namespace {

TEST(PortablePath, LosesTheWayOutOfItsFolder) {
    TemporaryFolder folder;
    folder.write("found/a.scenario", "");
    const std::filesystem::path config = folder.write("mod/config.cpp", "");
    EXPECT_EQ(resolve_portable_path("../mod/config.cpp", folder / "found"), config);
}

TEST(PortablePath, LeadsOutOfALinkAsTheSystemDoes) {
    TemporaryFolder folder;
    folder.write("elsewhere/found/a.scenario", "");
    folder.write("config.cpp", "");
    const std::filesystem::path config = folder.write("elsewhere/config.cpp", "");
    create_directory_symlink(folder / "elsewhere/found", folder / "link");
    EXPECT_TRUE(equivalent(resolve_portable_path("../config.cpp", folder / "link"), config));
}

}  // namespace
}  // namespace stockade
