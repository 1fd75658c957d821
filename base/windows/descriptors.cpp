#include "base/descriptors.hpp"

#include <cerrno>
#include <cstdint>
#include <string>
#include <system_error>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include "base/windows/handles.hpp"

namespace stockade {
namespace {

int descriptor_of(HANDLE handle) {
    return _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_BINARY | _O_NOINHERIT);
}

/// The C library's own open() shares too little: it cannot rename an open file, or read a running server's log.
int open_shared(const std::filesystem::path& path, DWORD access, DWORD creation) {
    const HANDLE file = CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                    nullptr, creation, FILE_ATTRIBUTE_NORMAL, nullptr);
    return file == INVALID_HANDLE_VALUE ? fail_with_last_error() : descriptor_of(file);
}

}  // namespace

int open_to_read(const std::filesystem::path& path) { return open_shared(path, GENERIC_READ, OPEN_EXISTING); }
int open_to_write(const std::filesystem::path& path) { return open_shared(path, GENERIC_WRITE, OPEN_EXISTING); }
int create_to_write(const std::filesystem::path& path) { return open_shared(path, GENERIC_WRITE, CREATE_ALWAYS); }

int duplicate(int descriptor) {
    const HANDLE self = GetCurrentProcess();
    HANDLE copy = nullptr;
    return DuplicateHandle(self, handle_of(descriptor), self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS)
               ? descriptor_of(copy)
               : fail_with_last_error();
}

bool is_open_on(int descriptor, const std::filesystem::path& path) {
    constexpr DWORD longest_path = 32'768;
    std::wstring opened(longest_path, L'\0');
    const HANDLE file = handle_of(descriptor);
    if (GetFileType(file) != FILE_TYPE_DISK) return false;
    opened.resize(GetFinalPathNameByHandleW(file, opened.data(), longest_path, FILE_NAME_NORMALIZED));
    std::error_code absent;
    return std::filesystem::equivalent(opened, path, absent);
}

bool flush_to_disk(int descriptor) {
    return GetFileType(handle_of(descriptor)) != FILE_TYPE_DISK || _commit(descriptor) == 0;
}

bool is_lack_of_space(int error_number) { return error_number == ENOSPC || error_number == EFBIG; }

}  // namespace stockade
