// What we write is passed on, so it must not tell where its maker keeps their files.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace stockade {

/// The way from `folder` to `path`, with forward slashes. It starts with `~/` where it would spell out the home folder.
std::string portable_path(const std::filesystem::path& path, const std::filesystem::path& folder = ".");

/// Undoes `portable_path`. The result need not exist.
std::filesystem::path resolve_portable_path(std::string_view text, const std::filesystem::path& folder);

/// `text`, with each path under the working folder made relative, and each other under the home folder begun with `~`.
std::string with_portable_paths(std::string text);

}  // namespace stockade
