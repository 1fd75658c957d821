// std::filesystem lists a folder through these three functions. MinGW's own fail on a path of more than 260 characters,
// so the program is linked with these in their place.
#include <algorithm>
#include <filesystem>
#include <memory>
#include <utility>

#include <dirent.h>
#include <windows.h>

#include "base/windows/handles.hpp"

namespace {

struct Listing {
    HANDLE search = INVALID_HANDLE_VALUE;
    WIN32_FIND_DATAW found{};
    bool has_begun = false;
    _wdirent entry{};
};

}  // namespace

_WDIR* _wopendir(const wchar_t* folder) {
    auto listing = std::make_unique<Listing>();
    listing->search = FindFirstFileW((std::filesystem::path(folder) / "*").c_str(), &listing->found);
    // The root of an empty drive has not even the entries . and ..
    if (listing->search != INVALID_HANDLE_VALUE || GetLastError() == ERROR_FILE_NOT_FOUND)
        return reinterpret_cast<_WDIR*>(listing.release());
    stockade::fail_with_last_error();
    return nullptr;
}

_wdirent* _wreaddir(_WDIR* folder) {
    Listing& listing = *reinterpret_cast<Listing*>(folder);
    if (listing.search == INVALID_HANDLE_VALUE) return nullptr;
    if (std::exchange(listing.has_begun, true) && !FindNextFileW(listing.search, &listing.found)) {
        if (GetLastError() != ERROR_NO_MORE_FILES) stockade::fail_with_last_error();
        return nullptr;
    }
    std::ranges::copy(listing.found.cFileName, listing.entry.d_name);
    return &listing.entry;
}

int _wclosedir(_WDIR* folder) {
    const std::unique_ptr<Listing> listing(reinterpret_cast<Listing*>(folder));
    if (listing->search != INVALID_HANDLE_VALUE) FindClose(listing->search);
    return 0;
}
