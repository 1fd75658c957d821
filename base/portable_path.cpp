#include "base/portable_path.hpp"

#include "base/platform.hpp"
#include "base/text.hpp"

namespace stockade {
namespace {

namespace fs = std::filesystem;

/// Empty if there is none.
fs::path home_folder() {
    for (const char* name : {"HOME", "USERPROFILE"}) {
        const char* const value = environment_variable(name);
        if (value != nullptr && fs::path(value).is_absolute() && fs::path(value).has_relative_path())
            return (fs::path(value) / "").lexically_normal().parent_path();
    }
    return {};
}

fs::path whole_path(const fs::path& path) { return weakly_canonical(absolute(path)); }

bool lies_within(const fs::path& path, const fs::path& folder) {
    const fs::path inside = path.lexically_relative(folder);
    return !inside.empty() && *inside.begin() != "..";
}

/// Wherever a path starts with the folder, replaces it and its slash by `prefix`, or the folder alone by `alone`.
void replace_folder(std::string& text, const fs::path& folder, std::string_view prefix, std::string_view alone) {
    if (!folder.has_relative_path()) return;
    const auto continues_a_path = [](char letter) {
        return is_ascii_letter(letter) || is_digit(letter) ||
               std::string_view("._-~").find(letter) != std::string_view::npos;
    };
    for (const std::string& name : {folder.generic_string(), fs::path(folder).make_preferred().string()}) {
        for (std::size_t at = 0; (at = text.find(name, at)) != std::string::npos; ++at) {
            const char next = text[at + name.size()];
            if ((at > 0 && continues_a_path(text[at - 1])) || continues_a_path(next)) continue;
            const bool has_slash = next == '/' || next == '\\';
            text.replace(at, name.size() + (has_slash ? 1 : 0), has_slash ? prefix : alone);
        }
    }
}

}  // namespace

std::string portable_path(const fs::path& path, const fs::path& folder) {
    const fs::path whole = whole_path(path);
    const fs::path from = whole_path(folder.empty() ? "." : folder);
    const fs::path home = home_folder().empty() ? fs::path() : whole_path(home_folder());
    if (!home.empty() && lies_within(whole, home) && !lies_within(from, home))
        return "~/" + whole.lexically_relative(home).generic_string();
    const std::string way = whole.lexically_proximate(from).generic_string();
    return way.starts_with("~/") ? "./" + way : way;
}

fs::path resolve_portable_path(std::string_view text, const fs::path& folder) {
    const fs::path path = text.starts_with("~/") ? home_folder() / text.substr(2) : folder / text;
    // Findings show this path, so it loses its `..` unless a link gives that another meaning.
    const fs::path plain = path.lexically_normal();
    std::error_code counts_as_different;
    return equivalent(plain, path, counts_as_different) ? plain : path;
}

std::string with_portable_paths(std::string text) {
    if (text.find_first_of("/\\") == std::string::npos) return text;
    std::error_code counts_as_none;
    replace_folder(text, fs::current_path(counts_as_none), "", ".");
    replace_folder(text, home_folder(), "~/", "~");
    // Programs print a home folder that is a link under its real name.
    replace_folder(text, canonical(home_folder(), counts_as_none), "~/", "~");
    return text;
}

}  // namespace stockade
