#include "formats/roblox/binary_values.hpp"

#include <bit>
#include <string>

namespace stockade::roblox {
namespace {

using Values = std::vector<std::optional<PropertyValue>>;
using Numbers = std::vector<double>;

/// The sign is the lowest bit.
double rotated_float(std::uint32_t word) { return std::bit_cast<float>(std::rotr(word, 1)); }

/// All their first axes come first.
std::vector<Numbers> read_vectors(ByteReader& chunk, std::size_t count) {
    std::vector<Numbers> vectors(count);
    for (int axis = 0; axis < 3; ++axis) {
        const std::vector<std::uint32_t> words = interleaved_words(chunk, count);
        for (std::size_t at = 0; at < count; ++at) vectors[at].push_back(rotated_float(words[at]));
    }
    return vectors;
}

/// Row by row. An id other than 0 names the directions of the first two columns, each one of +X, +Y, +Z, -X, -Y and -Z.
Numbers read_rotation(ByteReader& chunk) {
    Numbers matrix(9);
    const int id = chunk.byte();
    if (id == 0) {
        for (double& entry : matrix) entry = std::bit_cast<float>(chunk.word());
        return matrix;
    }
    for (const auto& [column, direction] : {std::pair(0, (id - 1) / 6), std::pair(1, (id - 1) % 6)})
        matrix[direction % 3 * 3 + column] = direction < 3 ? 1 : -1;
    for (std::size_t row = 0; row < 3; ++row) {
        const std::size_t next = (row + 1) % 3 * 3;
        const std::size_t last = (row + 2) % 3 * 3;
        matrix[row * 3 + 2] = matrix[next] * matrix[last + 1] - matrix[last] * matrix[next + 1];
    }
    return matrix;
}

Values read_cframes(ByteReader& chunk, std::size_t count) {
    std::vector<Numbers> rotations(count);
    for (Numbers& rotation : rotations) rotation = read_rotation(chunk);
    Values frames;
    for (Numbers& frame : read_vectors(chunk, count)) {
        frame.insert(frame.end(), rotations[frames.size()].begin(), rotations[frames.size()].end());
        frames.emplace_back(std::move(frame));
    }
    return frames;
}

Values read_optional_cframes(ByteReader& chunk, std::size_t count) {
    chunk.byte();  // the type of the values
    Values frames = read_cframes(chunk, count);
    chunk.byte();  // that of the flags
    for (std::optional<PropertyValue>& frame : frames) {
        if (chunk.byte() == 0) frame.reset();
    }
    return frames;
}

Values read_long_integers(ByteReader& chunk, std::size_t count) {
    const std::vector<std::uint32_t> high = interleaved_words(chunk, count);
    Values values;
    for (const std::uint32_t low : interleaved_words(chunk, count)) {
        const std::uint64_t zigzag = std::uint64_t{high[values.size()]} << 32 | low;
        values.emplace_back(static_cast<double>(static_cast<std::int64_t>(zigzag >> 1 ^ (0 - (zigzag & 1)))));
    }
    return values;
}

/// Of the types whose values lie one after another.
PropertyValue read_plain_value(ByteReader& chunk, ValueType type) {
    if (type == ValueType::string) return std::string(chunk.take(chunk.word()));
    if (type == ValueType::boolean) return chunk.byte() != 0;
    const std::uint64_t low = chunk.word();
    return std::bit_cast<double>(std::uint64_t{chunk.word()} << 32 | low);
}

}  // namespace

std::vector<std::uint32_t> interleaved_words(ByteReader& chunk, std::size_t count) {
    const std::string_view bytes = chunk.take(4 * std::uint64_t{count});
    std::vector<std::uint32_t> words(count);
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        words[at % count] = words[at % count] << 8 | static_cast<std::uint8_t>(bytes[at]);
    }
    return words;
}

std::vector<std::uint32_t> referents(ByteReader& chunk, std::size_t count) {
    std::vector<std::uint32_t> words = interleaved_words(chunk, count);
    std::uint32_t last = 0;
    for (std::uint32_t& word : words) word = last += word >> 1 ^ (0U - (word & 1));
    return words;
}

Values read_values(ByteReader& chunk, ValueType type, std::size_t count) {
    Values values;
    const auto add_each = [&](const auto& all, auto convert) {
        for (const auto& each : all) values.emplace_back(convert(each));
    };
    switch (type) {
        case ValueType::string:
        case ValueType::boolean:
        case ValueType::float64:
            while (values.size() < count) values.emplace_back(read_plain_value(chunk, type));
            break;
        case ValueType::float32: add_each(interleaved_words(chunk, count), rotated_float); break;
        case ValueType::enum_item:
            add_each(interleaved_words(chunk, count), [](std::uint32_t word) { return static_cast<double>(word); });
            break;
        case ValueType::referent:
            add_each(referents(chunk, count), [](std::uint32_t word) { return Reference{std::to_string(word)}; });
            break;
        case ValueType::color3:
        case ValueType::vector3: add_each(read_vectors(chunk, count), [](const Numbers& axes) { return axes; }); break;
        case ValueType::color3_bytes: {
            const std::string_view bytes = chunk.take(3 * std::uint64_t{count});
            const auto channel = [&](std::size_t at) { return static_cast<std::uint8_t>(bytes[at]) / 255.0; };
            for (std::size_t at = 0; at < count; ++at)
                values.emplace_back(Numbers{channel(at), channel(count + at), channel(2 * count + at)});
            break;
        }
        case ValueType::int64: return read_long_integers(chunk, count);
        case ValueType::cframe: return read_cframes(chunk, count);
        case ValueType::optional_cframe: return read_optional_cframes(chunk, count);
        default: break;
    }
    return values;
}

}  // namespace stockade::roblox
