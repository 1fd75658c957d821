#include "base/leftovers.hpp"

#include <array>
#include <csignal>
#include <utility>

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

namespace stockade {

namespace {

// A signal handler may take no lock and allocate nothing, so it gets a fixed table and bare system calls.
std::array<std::atomic<const char*>, 64> leftover_paths;

void remove_flat_folder(const char* path) {
    const int folder = open(path, O_RDONLY | O_DIRECTORY);
    alignas(dirent64) std::array<char, 4096> entries{};
    for (ssize_t size = 0; (size = getdents64(folder, entries.data(), entries.size())) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const auto* entry = reinterpret_cast<const dirent64*>(entries.data() + at);
            unlinkat(folder, entry->d_name, 0);
            at += entry->d_reclen;
        }
    }
    rmdir(path);
}

void tidy_and_end(int number) {
    for (const char* path : leftover_paths) {
        if (path != nullptr && unlink(path) != 0) remove_flat_folder(path);
    }
    std::signal(number, SIG_DFL);
    std::raise(number);
}

void replace_handler(void (*from)(int), void (*to)(int)) {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction current{};
        sigaction(number, nullptr, &current);
        if (current.sa_handler == from) std::signal(number, to);
    }
}

}  // namespace

Leftover::Leftover(std::string path) : path_(std::move(path)) {
    for (std::atomic<const char*>& entry : leftover_paths) {
        const char* vacant = nullptr;
        if (!entry.compare_exchange_strong(vacant, path_.c_str())) continue;
        entry_ = &entry;
        break;
    }
}

Leftover::~Leftover() {
    if (entry_ != nullptr) *entry_ = nullptr;
}

TidyInterrupts::TidyInterrupts() { replace_handler(SIG_DFL, tidy_and_end); }
TidyInterrupts::~TidyInterrupts() { replace_handler(tidy_and_end, SIG_DFL); }

}  // namespace stockade
