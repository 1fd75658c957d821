#include "formats/misdirected.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/paths.hpp"
#include "core/ids.hpp"

namespace stockade {
namespace {

struct RoleInfo {
    std::string_view noun;
    std::array<std::string_view, 9> extensions;
    std::string_view advice;
};

/// In the order of FileRole.
constexpr std::array<RoleInfo, 4> roles = {{
    {"content",
     {".cpp", ".bin", ".pbo", ".lua", ".luau", ".rbxl", ".rbxlx", ".rbxm", ".rbxmx"},
     "give it to `check`, or beside a log with --content"},
    {"a log to replay", {".scenario", ".stlog"}, "give it to `replay` or `view`"},
    {"a server's admin log", {".adm"}, "make a log of it with `stockade import FILE.ADM -o day.stlog`"},
    {"an archive", {".zip", ".7z", ".rar", ".gz", ".tar"}, "unpack it first"},
}};

}  // namespace

void refuse_misdirected(const std::string& file, FileRole wanted) {
    const std::string extension = extension_of(file);
    if (extension.empty()) return;
    const RoleInfo& right = roles.at(index_of(wanted));
    for (const RoleInfo& role : roles) {
        if (&role == &right || std::ranges::count(role.extensions, extension) == 0) continue;
        throw InputError({file}, fmt::format("by its name this is {}, and not {}", role.noun, right.noun),
                         std::string(role.advice));
    }
}

}  // namespace stockade
