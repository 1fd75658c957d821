#include "base/platform.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <thread>

#include <fcntl.h>
#include <fmt/core.h>
#include <io.h>
#include <windows.h>

#include "base/windows/handles.hpp"

namespace stockade {
namespace {

HANDLE handle_of(std::FILE* stream) { return stockade::handle_of(_fileno(stream)); }

}  // namespace

// A console needs its text as UTF-16, which fmt sees to.
void write_to_standard_output(std::string_view text) { fmt::print("{}", text); }

void prepare_standard_streams() {
    for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    for (std::FILE* stream : {stdout, stderr}) {
        if (DWORD mode = 0; GetConsoleMode(handle_of(stream), &mode)) {
            SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }
    // The console outlives this program, and the next one may expect the old code page.
    static const UINT earlier_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(earlier_code_page); });
}

bool has_window_of_its_own() {
    std::array<DWORD, 2> sharers{};
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stdin), &mode) && GetConsoleProcessList(sharers.data(), sharers.size()) == 1;
}

bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::size_t usable_cores() { return std::max(1U, std::thread::hardware_concurrency()); }
bool can_count_instructions() { return false; }

std::string describe_exit(int native_status) {
    // A crash leaves a negative status, which Windows documents in hexadecimal.
    return native_status < 0 ? fmt::format("crashed with status 0x{:08X}", static_cast<unsigned>(native_status))
                             : fmt::format("exited with status {}", native_status);
}

// Writing to a closed pipe is always an error here.
PipeErrors::PipeErrors() = default;
PipeErrors::~PipeErrors() = default;

}  // namespace stockade
