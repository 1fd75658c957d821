#include "testing/mod_builders.hpp"

#include <bit>
#include <cmath>
#include <string_view>

#include "formats/config/numbers.hpp"
#include "formats/config/parser.hpp"

namespace stockade::test {
namespace {

using config::Node;

std::string ended(std::string_view text) { return std::string(text) + '\0'; }
std::string real_bytes(float value) { return word_bytes(std::bit_cast<std::uint32_t>(value)); }

std::string pack_lzss(const std::string& text) {
    std::string packed;
    std::size_t flags_at = 0;
    for (std::size_t at = 0, item = 0; at < text.size(); ++item) {
        if (item % 8 == 0) {
            flags_at = packed.size();
            packed += '\0';
        }
        std::size_t length = std::min<std::size_t>(18, text.size() - at);
        const auto source = [&] { return at == 0 ? std::string::npos : text.rfind(text.substr(at, length), at - 1); };
        while (length >= 3 && (source() == std::string::npos || at - source() > 4095)) --length;
        if (length < 3) {
            packed[flags_at] = static_cast<char>(packed[flags_at] | 1 << item % 8);
            packed += text[at++];
            continue;
        }
        const std::size_t distance = at - source();
        packed += {static_cast<char>(distance), static_cast<char>(distance >> 8 << 4 | (length - 3))};
        at += length;
    }
    std::uint32_t sum = 0;
    for (const char byte : text) sum += static_cast<unsigned char>(byte);
    return packed + word_bytes(sum);
}

std::string count_bytes(std::size_t count) {
    std::string bytes;
    for (; count >= 0x80; count >>= 7) bytes += static_cast<char>(count | 0x80);
    return bytes + static_cast<char>(count);
}

std::string value_bytes(const Node& node, const std::string& name) {
    const std::optional<double> number = config::evaluate_number(node.text);
    if (!number) return '\0' + name + ended(node.text);
    if (*number != std::floor(*number)) return '\1' + name + real_bytes(static_cast<float>(*number));
    return '\2' + name + word_bytes(static_cast<std::int32_t>(*number));
}

std::string array_bytes(const Node& array) {
    std::string bytes = count_bytes(array.children.size());
    for (const Node& each : array.children) {
        bytes += each.kind == Node::Kind::array ? '\3' + array_bytes(each) : value_bytes(each, "");
    }
    return bytes;
}

void append_body(std::string& bytes, std::string_view parent, const std::vector<Node>& members) {
    bytes += ended(parent) + count_bytes(members.size());
    std::vector<std::pair<std::size_t, const Node*>> classes;
    for (const Node& node : members) {
        const std::string name = ended(node.name);
        switch (node.kind) {
            case Node::Kind::value: bytes += '\1' + value_bytes(node, name); break;
            case Node::Kind::array: bytes += '\2' + name + array_bytes(node); break;
            case Node::Kind::declaration: bytes += '\3' + name; break;
            case Node::Kind::deletion: bytes += '\4' + name; break;
            case Node::Kind::extension: bytes += '\5' + word_bytes(1) + name + array_bytes(node); break;
            case Node::Kind::reduction: bytes += '\5' + word_bytes(2) + name + array_bytes(node); break;
            case Node::Kind::definition:
                bytes += '\0' + name;
                classes.emplace_back(bytes.size(), &node);
                bytes += word_bytes(0);
        }
    }
    for (const auto& [offset_at, node] : classes) {
        bytes.replace(offset_at, 4, word_bytes(static_cast<std::uint32_t>(bytes.size())));
        append_body(bytes, node->text, node->children);
    }
}

}  // namespace

std::string word_bytes(std::uint32_t value) {
    std::string bytes;
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
    return bytes;
}

std::string make_pbo(const std::string& prefix, const std::vector<PackedFile>& files) {
    std::string index = ended("") + "sreV" + std::string(16, '\0') + ended("prefix") + ended(prefix) + '\0';
    std::string data;
    for (const PackedFile& file : files) {
        const std::string stored = file.is_lzss ? pack_lzss(file.bytes) : file.bytes;
        index += ended(file.name) + (file.is_lzss ? "srpC" : word_bytes(0));
        index += word_bytes(static_cast<std::uint32_t>(file.bytes.size())) + std::string(8, '\0');
        index += word_bytes(static_cast<std::uint32_t>(stored.size()));
        data += stored;
    }
    return index + std::string(21, '\0') + data;
}

std::string make_p3d(const std::vector<LodNames>& lods) {
    std::string bytes = "MLOD" + word_bytes(257) + word_bytes(static_cast<std::uint32_t>(lods.size()));
    for (const LodNames& lod : lods) {
        const auto points = static_cast<std::uint32_t>(lod.selections.size());
        bytes += "P3DM" + word_bytes(28) + word_bytes(256) + word_bytes(points) + word_bytes(1) + word_bytes(1) +
                 word_bytes(0);
        for (std::uint32_t point = 1; point <= points; ++point) {
            const auto n = static_cast<float>(point);
            bytes += real_bytes(n) + real_bytes(2 * n) + real_bytes(-n) + word_bytes(0);
        }
        bytes += std::string(12 + 72, '\0') + ended("wood.paa") + ended("") + "TAGG";  // one normal, and one face
        for (std::uint32_t point = 0; point < points; ++point) {
            std::string weights(points + 1, '\0');
            weights[point] = 1;
            bytes += '\1' + ended(lod.selections[point]) + word_bytes(points + 1) + weights;
        }
        bytes += '\1' + ended("#EndOfFile#") + word_bytes(0) + real_bytes(lod.resolution);
    }
    return bytes;
}

std::string make_config_bin(const std::string& text) {
    std::string bytes = '\0' + ("raP" + word_bytes(0)) + word_bytes(8) + word_bytes(0);
    append_body(bytes, "", config::parse_config({"config.cpp", text}).nodes);
    return bytes;
}

}  // namespace stockade::test
