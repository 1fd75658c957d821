// Between the terms of the C library and those of Windows.
#pragma once

#include <cerrno>
#include <system_error>

#include <io.h>
#include <windows.h>

namespace stockade {

inline HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

/// Sets `errno` from the last error of Windows, and returns -1.
inline int fail_with_last_error() {
    errno = std::system_category().default_error_condition(static_cast<int>(GetLastError())).value();
    return -1;
}

}  // namespace stockade
