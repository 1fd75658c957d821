#include "formats/mod/file_tree.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/input_error.hpp"
#include "base/text.hpp"

namespace stockade {
namespace {

constexpr std::size_t linked_files_max = 10'000;

bool is_script_or_config(const std::filesystem::path& file) {
    const std::string name = to_lower(file.filename().string());
    return name.ends_with(".c") || name.ends_with(".pbo") || name == "config.cpp" || name == "config.bin";
}

class DiskFolder final : public FileTree {
public:
    explicit DiskFolder(std::filesystem::path root) : root_(std::move(root)), real_root_(real_path("")) {}

    std::optional<std::string> find(const std::string& path) const override {
        std::filesystem::path found;
        for (const std::filesystem::path& step : std::filesystem::path(path)) {
            const auto [first, last] = names_in(found).equal_range(to_lower(step.string()));
            if (first == last) return std::nullopt;
            const bool is_exact = std::any_of(first, last, [&](const auto& name) { return name.second == step; });
            found /= is_exact ? step.string() : first->second;
        }
        if (!is_file_inside(found)) return std::nullopt;
        return found.generic_string();
    }

    std::vector<std::string> list() const override {
        std::vector<std::pair<std::string, std::string>> files;  // each after its lower case, which orders them
        links_left_out_.clear();
        for (std::vector<std::string> folders = {""}; !folders.empty();) {
            const std::string folder = folders.back();
            folders.pop_back();
            for (const std::filesystem::directory_entry& entry : entries_in(folder)) {
                const std::string name = entry.path().filename().string();
                if (name.starts_with('.')) continue;  // .git and its kind
                const std::string path = folder + name;
                // An entry knows its own type, so only a link costs a look at the disk.
                std::error_code error;
                const bool is_link = entry.is_symlink(error);
                if (!is_link && entry.is_directory(error)) {
                    folders.push_back(path + "/");
                } else if (is_link ? is_file_inside(path) : entry.is_regular_file(error)) {
                    files.emplace_back(to_lower(path), path);
                } else if (is_link && may_hold_scripts(path)) {
                    links_left_out_.push_back(
                        {{name_of(path)},
                         "it is a link to a folder, or to a file outside the mod, and is not followed",
                         "put a copy in place of the link"});
                }
            }
        }
        std::ranges::sort(links_left_out_, {}, [](const Diagnostic& link) { return link.where.file; });
        std::ranges::sort(files);
        std::vector<std::string> paths;
        paths.reserve(files.size());
        for (auto& [lowered, path] : files) paths.push_back(std::move(path));
        return paths;
    }

    std::vector<Diagnostic> links_left_out() const override { return links_left_out_; }

    std::string read(const std::string& path, std::size_t bytes_max) const override {
        return read_file(holder_of(path), bytes_max);
    }

    std::string name_of(const std::string& path) const override { return holder_of(path).generic_string(); }
    std::filesystem::path holder_of(const std::string& path) const override { return root_ / path; }

private:
    using Names = std::multimap<std::string, std::string>;  // by their lower case

    std::filesystem::path on_disk(const std::filesystem::path& path) const {
        return (root_.empty() ? "." : root_) / path;
    }

    std::vector<std::filesystem::directory_entry> entries_in(const std::string& folder) const {
        std::vector<std::filesystem::directory_entry> entries;
        std::error_code error;
        for (std::filesystem::directory_iterator at(on_disk(folder), error), end; at != end; at.increment(error))
            entries.push_back(*at);
        if (!error) return entries;
        throw InputError({name_of(folder.substr(0, folder.size() - 1))}, "cannot read this folder: " + error.message(),
                         "check that you may read it");
    }

    std::filesystem::path real_path(const std::filesystem::path& path) const {
        std::error_code absent;
        return std::filesystem::canonical(on_disk(path), absent);
    }

    bool is_file_inside(const std::filesystem::path& path) const {
        const std::filesystem::path real = real_path(path);
        std::error_code absent;
        return std::ranges::mismatch(real_root_, real).in1 == real_root_.end() && is_regular_file(real, absent);
    }

    // Only names are looked at, and a folder that is too large to look through is taken to hold some.
    bool may_hold_scripts(const std::filesystem::path& link) const {
        if (is_script_or_config(link)) return true;
        std::error_code error;
        std::size_t seen = 0;
        for (std::filesystem::recursive_directory_iterator at(on_disk(link), error), end; at != end;
             at.increment(error)) {
            if (is_script_or_config(at->path()) || ++seen == linked_files_max) return true;
        }
        return false;
    }

    const Names& names_in(const std::filesystem::path& folder) const {
        const auto [known, is_new] = listings_.try_emplace(folder.generic_string());
        if (!is_new) return known->second;
        std::set<std::string> names;
        std::error_code error;
        for (std::filesystem::directory_iterator at(on_disk(folder), error), end; at != end; at.increment(error)) {
            names.insert(at->path().filename().string());
        }
        for (const std::string& name : names) known->second.emplace(to_lower(name), name);
        return known->second;
    }

    std::filesystem::path root_;
    std::filesystem::path real_root_;
    mutable std::map<std::string, Names> listings_;
    mutable std::vector<Diagnostic> links_left_out_;
};

}  // namespace

std::unique_ptr<FileTree> open_folder(const std::filesystem::path& folder) {
    return std::make_unique<DiskFolder>(folder);
}

}  // namespace stockade
