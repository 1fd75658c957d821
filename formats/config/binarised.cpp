#include "formats/config/binarised.hpp"

#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/byte_reader.hpp"
#include "base/text_encoding.hpp"

namespace stockade::config {
namespace {

constexpr std::string_view binarised_signature("\0raP", 4);
constexpr std::size_t binarised_header_bytes = 16;

/// After the tag of an extension, 1 is `+=` and this is `-=`.
constexpr std::uint32_t removal_flag = 2;

enum class EntryTag : std::uint8_t { definition, value, array, declaration, deletion, extension };
enum class ValueTag : std::uint8_t { text = 0, real = 1, integer = 2, array = 3, variable = 4, long_integer = 6 };

class BinarisedReader {
public:
    explicit BinarisedReader(ConfigFile& file)
        : file_(file),
          place_{&file.sources.front()},
          bytes_(place_.source->text, place_.source->name, "binarised config",
                 "binarise it again, or give the config.cpp that it was made from"),
          unread_(bytes_.bytes_left()) {}

    void read() {
        bytes_.seek(binarised_header_bytes);
        Node root;
        read_body(root, 0);
        file_.nodes = std::move(root.children);
    }

private:
    // Bodies are found by offset. Were one shared between classes, a small file could unfold without end.
    void read_body(Node& owner, std::size_t depth) {
        check_nesting(depth, "classes", place_);
        const std::size_t start = bytes_.position();
        owner.text = text();
        std::vector<std::pair<std::size_t, std::uint32_t>> bodies;
        for (std::uint64_t left = count(); left > 0; --left) {
            owner.children.push_back(entry());
            if (owner.children.back().kind == Node::Kind::definition) {
                bodies.emplace_back(owner.children.size() - 1, bytes_.word());
            }
        }
        if (bytes_.position() - start > unread_) bytes_.fail("its classes overlap");
        unread_ -= bytes_.position() - start;
        for (const auto& [index, offset] : bodies) {
            bytes_.seek(offset);
            read_body(owner.children[index], depth + 1);
        }
    }

    Node entry() {
        switch (static_cast<EntryTag>(bytes_.byte())) {
            case EntryTag::definition: return named(Node::Kind::definition);
            case EntryTag::declaration: return named(Node::Kind::declaration);
            case EntryTag::deletion: return named(Node::Kind::deletion);
            case EntryTag::value: {
                const auto tag = static_cast<ValueTag>(bytes_.byte());
                Node node = named(Node::Kind::value);
                node.text = scalar(tag);
                return node;
            }
            case EntryTag::array: return with_elements(named(Node::Kind::array), 1);
            case EntryTag::extension: {
                const bool removes = bytes_.word() == removal_flag;
                return with_elements(named(removes ? Node::Kind::reduction : Node::Kind::extension), 1);
            }
        }
        bytes_.fail("an entry is of no known kind");
    }

    Node named(Node::Kind kind) { return {.kind = kind, .name = text(), .place = place_}; }

    Node with_elements(Node array, std::size_t depth) {
        STOCKADE_ASSERT(array.children.empty() && depth > 0);
        check_nesting(depth, "arrays", place_);
        for (std::uint64_t left = count(); left > 0; --left) {
            const auto tag = static_cast<ValueTag>(bytes_.byte());
            array.children.push_back(tag == ValueTag::array
                                         ? with_elements({.kind = Node::Kind::array, .place = place_}, depth + 1)
                                         : Node{.text = scalar(tag), .place = place_});
        }
        return array;
    }

    std::string_view scalar(ValueTag tag) {
        switch (tag) {
            case ValueTag::text:
            case ValueTag::variable: return text();
            case ValueTag::real: return file_.keep(fmt::format("{}", bytes_.real()));
            case ValueTag::integer: return file_.keep(std::to_string(static_cast<std::int32_t>(bytes_.word())));
            case ValueTag::long_integer: {
                const std::uint64_t low = bytes_.word();
                return file_.keep(std::to_string(static_cast<std::int64_t>(std::uint64_t{bytes_.word()} << 32 | low)));
            }
            default: bytes_.fail("a value is of no known kind");
        }
    }

    std::string_view text() {
        const std::string_view found = bytes_.text();
        std::string decoded = decode_text(std::string(found));
        return decoded == found ? found : file_.keep(std::move(decoded));
    }

    // Seven bits a byte, low ones first.
    std::uint64_t count() {
        std::uint64_t value = 0;
        for (int shift = 0; shift < 35; shift += 7) {
            const std::uint8_t byte = bytes_.byte();
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if ((byte & 0x80) != 0) continue;
            check_node_count(node_count_ += value, place_);
            return value;
        }
        bytes_.fail("a count is too long");
    }

    ConfigFile& file_;
    Place place_;
    ByteReader bytes_;
    std::size_t unread_;
    std::size_t node_count_ = 0;
};

}  // namespace

bool is_binarised(std::string_view bytes) { return bytes.starts_with(binarised_signature); }

ConfigFile read_binarised(Source source) {
    ConfigFile file;
    file.sources.push_back(std::move(source));
    BinarisedReader(file).read();
    return file;
}

}  // namespace stockade::config
