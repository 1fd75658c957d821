#include "formats/mod/pbo.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/byte_reader.hpp"
#include "base/lfs_pointer.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "base/text_encoding.hpp"
#include "formats/mod/lzss.hpp"

namespace stockade {
namespace {

enum class Packing : std::uint32_t { none = 0, properties = 0x5665'7273, lzss = 0x4370'7273, encrypted = 0x456E'6372 };

constexpr std::string_view repack_advice = "pack it again, or give the folder that it was packed from";

struct PboEntry {
    std::string path;
    Packing packing = Packing::none;
    std::uint32_t unpacked_size = 0;
    std::uint32_t stored_size = 0;
    std::uint64_t offset = 0;  // from the end of the index
};

PboEntry read_entry(ByteReader& index) {
    PboEntry entry{decode_text(std::string(index.text())), static_cast<Packing>(index.word()), index.word()};
    index.take(8);  // a reserved word, and the time
    entry.stored_size = index.word();
    return entry;
}

class PboTree final : public FileTree {
public:
    explicit PboTree(PboSource source) : source_(std::move(source)), prefix_(source_.path.stem().string()) {
        const std::string start = source_.read(0, std::min<std::uint64_t>(source_.size, pbo_index_bytes_max));
        refuse_lfs_pointer(start, source_.path.string());
        const std::string kind =
            start.size() < source_.size
                ? fmt::format("PBO has an index over the limit of {} MiB, or", start.size() / mebibyte)
                : "PBO";
        ByteReader index(start, source_.path.string(), kind, repack_advice);
        PboEntry entry = read_entry(index);
        if (entry.path.empty() && entry.packing == Packing::properties) {
            read_properties(index);
            entry = read_entry(index);
        }
        std::uint64_t offset = 0;
        for (; !entry.path.empty(); entry = read_entry(index)) {
            entry.offset = std::exchange(offset, offset + entry.stored_size);
            // A name that climbs out of the archive is no game path, so nothing can ask for it.
            entry.path = join_path("", entry.path).value_or("");
            if (!entry.path.empty()) entries_.emplace(to_lower(entry.path), entry);
        }
        STOCKADE_ASSERT(index.position() <= source_.size);
        data_start_ = index.position();
        if (offset > source_.size - data_start_) index.fail("its index lists more data than it holds");
    }

    const std::string& prefix() const { return prefix_; }
    const std::string& version() const { return version_; }

    std::optional<std::string> find(const std::string& path) const override {
        const auto found = entries_.find(to_lower(path));
        return found == entries_.end() ? std::nullopt : std::optional(found->second.path);
    }

    std::vector<std::string> list() const override {
        std::vector<std::string> paths;
        paths.reserve(entries_.size());
        for (const auto& [lowered, entry] : entries_) paths.push_back(entry.path);
        return paths;
    }

    std::string read(const std::string& path, std::size_t bytes_max) const override {
        const PboEntry& entry = entries_.at(to_lower(path));
        if (entry.packing == Packing::encrypted) {
            throw InputError({name_of(path)}, "this entry is encrypted", "give the folder that it was packed from");
        }
        const bool is_packed = entry.packing == Packing::lzss && entry.unpacked_size != 0;
        if (std::max(entry.stored_size, is_packed ? entry.unpacked_size : 0) > bytes_max) {
            throw InputError({name_of(path)},
                             fmt::format("this entry is larger than the limit of {} MiB", bytes_max / mebibyte),
                             "split it into smaller files");
        }
        STOCKADE_ASSERT(data_start_ + entry.offset + entry.stored_size <= source_.size);
        std::string bytes = source_.read(data_start_ + entry.offset, entry.stored_size);
        if (is_packed) bytes = unpack_lzss({bytes, name_of(path), "packed entry", repack_advice}, entry.unpacked_size);
        refuse_lfs_pointer(bytes, name_of(path));
        return bytes;
    }

    std::string name_of(const std::string& path) const override { return source_.path.string() + "/" + path; }
    std::filesystem::path holder_of(const std::string& /*path*/) const override { return source_.path; }

private:
    void read_properties(ByteReader& index) {
        for (std::string_view key = index.text(); !key.empty(); key = index.text()) {
            const std::string_view value = index.text();
            if (equals_ignoring_case(key, "prefix")) prefix_ = decode_text(std::string(value));
            if (equals_ignoring_case(key, "version")) version_ = value;
        }
    }

    PboSource source_;
    std::string prefix_;
    std::string version_;
    std::uint64_t data_start_ = 0;
    std::map<std::string, PboEntry> entries_;  // by the path in lower case
};

}  // namespace

PboSource PboSource::on_disk(const std::filesystem::path& path) {
    std::error_code error;
    const std::uint64_t size = file_size(path, error);
    if (error) throw InputError({path.string()}, "cannot read this file: " + error.message(), "check the path");
    // Opened for each read, since a server can have more archives than a process may keep open.
    return {path, size, [path](std::uint64_t offset, std::size_t count) {
                std::string bytes(count, '\0');
                std::ifstream file(path, std::ios::binary);
                file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), static_cast<std::streamsize>(count));
                if (!file) throw InputError({path.string()}, "cannot read this file", "check that you may read it");
                return bytes;
            }};
}

std::string pbo_property_in(std::string bytes, std::string_view key) {
    const std::string text = "\n" + decode_text(std::move(bytes));
    const std::size_t keyed = to_lower(text).find(fmt::format("\n{}", key));
    const bool is_keyed = keyed != std::string::npos && text.find('=', keyed) < text.find('\n', keyed + 1);
    if (!is_keyed && key != "prefix") return "";
    const std::size_t first =
        text.find_first_not_of(is_keyed ? " \t\"" : " \t\r\n\"", is_keyed ? text.find('=', keyed) + 1 : 0);
    if (first == std::string::npos) return "";
    const std::string value = text.substr(first, text.find_first_of("\r\n\";", first) - first);
    return value.substr(0, value.find_last_not_of(" \t") + 1);
}

Pbo open_pbo(PboSource source) {
    auto tree = std::make_unique<PboTree>(std::move(source));
    std::string prefix = tree->prefix();
    std::string version = tree->version();
    return {std::move(tree), std::move(prefix), std::move(version)};
}

}  // namespace stockade
