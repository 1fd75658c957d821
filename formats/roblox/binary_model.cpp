// The file is a list of chunks. Each class has one that lists its instances, and one for each property, which holds
// that property of them all. A last one gives every instance's parent.
#include <algorithm>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <lz4.h>
#include <zstd.h>

#include "base/byte_reader.hpp"
#include "formats/roblox/binary_values.hpp"
#include "formats/roblox/model_file.hpp"

namespace stockade::roblox {
namespace {

constexpr std::string_view binary_signature = "<roblox!\x89\xFF\r\n\x1A\n";
constexpr std::string_view zstd_signature = "\x28\xB5\x2F\xFD";
constexpr std::string_view save_again = "save it again from Studio";

constexpr std::size_t chunk_bytes_max = 256 * mebibyte;
constexpr std::size_t unpacked_bytes_max = 2048 * mebibyte;
constexpr std::uint32_t no_referent = ~std::uint32_t{0};

std::string_view counted_text(ByteReader& chunk) { return chunk.take(chunk.word()); }

class BinaryModelReader {
public:
    BinaryModelReader(std::string_view bytes, const std::string& file)
        : file_(file), bytes_(bytes, file, "Roblox file", save_again) {}

    void add_to(InstanceTree& tree, InstanceId parent) {
        keeps_properties_ = tree.keeps_properties;
        read_header();
        while (read_chunk()) {
        }
        if (instances_.size() != instance_count_) bytes_.fail("it holds fewer instances than its header says");

        std::size_t added = 0;
        std::vector<std::pair<std::uint32_t, InstanceId>> pending = {{no_referent, parent}};
        for (std::size_t next = 0; next < pending.size(); ++next) {
            const auto [referent, holder] = pending[next];
            for (const std::uint32_t child : children_[referent]) {
                pending.emplace_back(child, tree.add(holder, std::move(instances_[positions_.at(child)]), file_));
                ++added;
            }
        }
        if (added != instances_.size()) bytes_.fail("some instances have no parent, or are their own ancestors");
    }

private:
    struct Class {
        std::string name;
        std::size_t first = 0;
        std::size_t count = 0;
    };

    void read_header() {
        if (bytes_.take(binary_signature.size()) != binary_signature) {
            throw InputError({file_}, "this binary Roblox file has been changed as if it were text",
                             "save it again from Studio, and mark such files `binary` in .gitattributes");
        }
        if (bytes_.take(2) != std::string_view("\0\0", 2)) bytes_.fail("it is not of version 0, the one that we read");
        bytes_.word();  // the number of classes
        instance_count_ = bytes_.word();
        if (instance_count_ > instances_max) refuse_size(fmt::format("{} instances", instances_max));
        bytes_.take(8);
    }

    [[noreturn]] void refuse_size(std::string_view limit) const {
        throw InputError({file_}, fmt::format("it claims more than {}, the limit", limit),
                         "save BuildingSystem alone as a model, and give that");
    }

    /// False at the end.
    bool read_chunk() {
        const std::size_t start = bytes_.position();
        const std::string_view name = bytes_.take(4);
        const std::uint32_t packed_size = bytes_.word();
        const std::uint32_t size = bytes_.word();
        bytes_.word();
        const std::string_view stored = bytes_.take(packed_size == 0 ? size : packed_size);
        if (name == std::string_view("END\0", 4)) return false;
        if (name != "INST" && name != "PROP" && name != "PRNT" && name != "SSTR") return true;

        const std::string kind = fmt::format("Roblox file's {} chunk, which starts at byte {},", name, start);
        ByteReader chunk(packed_size == 0 ? stored : unpack(stored, size), file_, kind, save_again);
        if (name == "INST") read_class(chunk);
        if (name == "PROP") read_property(chunk);
        if (name == "PRNT") read_parents(chunk);
        if (name == "SSTR") read_shared_strings(chunk);
        return true;
    }

    void count_unpacked(std::size_t bytes) {
        unpacked_bytes_ += bytes;
        if (bytes > chunk_bytes_max) refuse_size(fmt::format("{} MiB in one chunk", chunk_bytes_max / mebibyte));
        if (unpacked_bytes_ > unpacked_bytes_max)
            refuse_size(fmt::format("{} MiB in all", unpacked_bytes_max / mebibyte));
    }

    std::string_view unpack(std::string_view packed, std::size_t size) {
        // Neither can pack tighter than this, so a damaged size costs no memory.
        const bool is_zstd = packed.starts_with(zstd_signature);
        if (size / (is_zstd ? 32768 : 255) > packed.size()) bytes_.fail("a chunk's size is impossible");
        count_unpacked(size);
        buffer_.resize(size);
        const bool is_whole = is_zstd
                                  ? ZSTD_decompress(buffer_.data(), size, packed.data(), packed.size()) == size
                                  : LZ4_decompress_safe(packed.data(), buffer_.data(), static_cast<int>(packed.size()),
                                                        static_cast<int>(size)) == static_cast<int>(size);
        if (!is_whole) bytes_.fail("the chunk that ends here cannot be unpacked");
        return buffer_;
    }

    void read_shared_strings(ByteReader& chunk) {
        chunk.word();  // its version
        shared_strings_.clear();
        for (std::uint32_t left = chunk.word(); left > 0; --left) {
            chunk.take(16);  // a hash, which Studio ignores too
            shared_strings_.emplace_back(counted_text(chunk));
        }
    }

    void read_class(ByteReader& chunk) {
        constexpr std::size_t class_name_bytes_max = 100;
        const std::uint32_t id = chunk.word();
        Class added{std::string(counted_text(chunk)), instances_.size()};
        chunk.byte();  // whether it is a service
        added.count = chunk.word();
        if (added.name.empty() || added.name.size() > class_name_bytes_max) chunk.fail("a class has no proper name");
        if (added.count > instance_count_ - instances_.size()) chunk.fail("it has more instances than the header says");
        if (!classes_.emplace(id, added).second) chunk.fail("two classes have one id");
        for (const std::uint32_t referent : referents(chunk, added.count)) {
            const bool is_new = referent != no_referent && positions_.emplace(referent, instances_.size()).second;
            if (!is_new) chunk.fail("two instances have one id");
            instances_.push_back({added.name, added.name});
            if (keeps_properties_) instances_.back().referent = std::to_string(referent);
        }
    }

    void read_property(ByteReader& chunk) {
        const auto owner = classes_.find(chunk.word());
        if (owner == classes_.end()) chunk.fail("its class is not declared");
        const std::string_view name = counted_text(chunk);
        const Property property = property_of(owner->second.name, name);
        const std::string_view kept = keeps_properties_ ? kept_property(name) : "";
        if (property == Property::other && kept.empty()) return;

        const std::span instances = std::span(instances_).subspan(owner->second.first, owner->second.count);
        const ValueType type{chunk.byte()};
        if (property == Property::name || property == Property::text) {
            read_texts(chunk, type, instances, property == Property::name ? &Instance::name : &Instance::text);
            return;
        }
        if (property != Property::other &&
            type != (property == Property::size ? ValueType::vector3 : ValueType::float64))
            chunk.fail("the property is of the wrong type");
        std::vector<std::optional<PropertyValue>> values = read_values(chunk, type, instances.size());
        for (std::size_t at = 0; at < values.size(); ++at) {
            if (property == Property::number) instances[at].number = std::get<double>(*values[at]);
            if (property == Property::size)
                std::ranges::copy(std::get<std::vector<double>>(*values[at]), instances[at].size.emplace().begin());
            if (property == Property::other && values[at])
                instances[at].properties.emplace_back(kept, std::move(*values[at]));
        }
    }

    void read_texts(ByteReader& chunk, ValueType type, std::span<Instance> instances, std::string Instance::* member) {
        if (type == ValueType::string) {
            for (Instance& instance : instances) instance.*member = counted_text(chunk);
            return;
        }
        if (type != ValueType::shared_string) chunk.fail("the property is of the wrong type");
        const std::vector<std::uint32_t> indices = interleaved_words(chunk, instances.size());
        for (std::size_t at = 0; at < instances.size(); ++at) {
            if (indices[at] >= shared_strings_.size()) chunk.fail("it names a shared string that is not there");
            count_unpacked(shared_strings_[indices[at]].size());
            instances[at].*member = shared_strings_[indices[at]];
        }
    }

    void read_parents(ByteReader& chunk) {
        chunk.byte();  // its version
        const std::uint32_t count = chunk.word();
        if (count != instances_.size() || !children_.empty()) chunk.fail("it does not give each instance one parent");
        const std::vector<std::uint32_t> children = referents(chunk, count);
        const std::vector<std::uint32_t> parents = referents(chunk, count);
        std::vector<bool> has_parent(count);
        for (std::size_t at = 0; at < count; ++at) {
            const auto child = positions_.find(children[at]);
            if (child == positions_.end() || has_parent[child->second])
                chunk.fail("it does not give each instance one parent");
            has_parent[child->second] = true;
            children_[parents[at]].push_back(children[at]);
        }
    }

    const std::string& file_;
    ByteReader bytes_;
    bool keeps_properties_ = false;
    std::string buffer_;
    std::size_t unpacked_bytes_ = 0;
    std::size_t instance_count_ = 0;
    std::vector<std::string> shared_strings_;
    std::map<std::uint32_t, Class> classes_;
    std::vector<Instance> instances_;
    std::map<std::uint32_t, std::size_t> positions_;                ///< by referent
    std::map<std::uint32_t, std::vector<std::uint32_t>> children_;  ///< likewise
};

}  // namespace

void add_binary_model(InstanceTree& tree, InstanceId parent, std::string_view bytes, const std::string& file) {
    BinaryModelReader(bytes, file).add_to(tree, parent);
}

}  // namespace stockade::roblox
