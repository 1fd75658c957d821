// Windows calls these handlers on a thread of their own, the latest first, until one of them returns TRUE.
#include <filesystem>

#include <windows.h>

#include "base/leftovers.hpp"
#include "base/platform.hpp"

namespace stockade {
namespace {

std::atomic<bool> is_asked_to_stop = false;

BOOL WINAPI ask_to_stop(DWORD event) {
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) return FALSE;
    is_asked_to_stop = true;
    return TRUE;
}

BOOL WINAPI remove_leftovers(DWORD /*event*/) {
    for (const char* path : Leftover::paths) {
        if (std::error_code ignored; path != nullptr) std::filesystem::remove_all(path, ignored);
    }
    return FALSE;
}

}  // namespace

TidyInterrupts::TidyInterrupts() { SetConsoleCtrlHandler(remove_leftovers, TRUE); }
TidyInterrupts::~TidyInterrupts() { SetConsoleCtrlHandler(remove_leftovers, FALSE); }

const std::atomic<bool>& catch_stop_signals() {
    is_asked_to_stop = false;
    SetConsoleCtrlHandler(ask_to_stop, TRUE);
    return is_asked_to_stop;
}

void release_stop_signals() { SetConsoleCtrlHandler(ask_to_stop, FALSE); }

}  // namespace stockade
