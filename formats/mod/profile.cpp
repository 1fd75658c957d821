#include "formats/mod/profile.hpp"

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/text.hpp"

namespace stockade::enforce {

std::string script_path(std::string_view as_written) {
    std::string path;
    for (const char letter : to_lower(as_written)) {
        const bool is_a_slash = letter == '/' || letter == '\\';
        if (!is_a_slash || (!path.ends_with('/') && !path.ends_with(':'))) path += is_a_slash ? '/' : letter;
    }
    if (path.ends_with('/')) path.pop_back();
    return path;
}

Profile list_profile(const std::filesystem::path& folder) {
    constexpr std::size_t entries_max = 200'000;
    Profile profile;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator at(folder, error), end; !error && at != end;
         at.increment(error)) {
        if (profile.size() == entries_max)
            throw InputError({folder.string()}, fmt::format("it holds over {} files", entries_max),
                             "give --profile a copy with only the mods' settings");
        if (!at->is_symlink(error))
            profile[script_path("$profile:" + at->path().lexically_relative(folder).generic_string())] = at->path();
    }
    if (error)
        throw InputError({folder.string()}, "this profile folder cannot be read: " + error.message(),
                         "give --profile the folder that the server's -profiles= names");
    return profile;
}

}  // namespace stockade::enforce
