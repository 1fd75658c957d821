#include "replay/stlog/frames.hpp"

#include <new>
#include <utility>

#include <fmt/core.h>
#include <xxhash.h>
#include <zstd.h>

#include "base/assert.hpp"
#include "base/input_error.hpp"
#include "base/text.hpp"
#include "core/hash.hpp"

namespace stockade::stlog {
namespace {

// No text starts like this, even with any one of its bytes changed.
constexpr std::string_view magic{"\x89STLOG\0\x1A", 8};
// Level 1 saves a byte an action, and takes two fifths longer.
constexpr int compression_level = -3;

struct Field {
    std::size_t offset;
    std::size_t size;
};

constexpr Field version_field{8, 4};
constexpr Field tag_field{0, 4};
constexpr Field compressed_size_field{4, 4};
constexpr Field payload_size_field{8, 4};
constexpr Field steps_field{12, 8};
constexpr Field body_checksum_field{20, 8};
constexpr std::size_t header_checksum_bytes = 4;

void put(std::string& header, Field field, std::uint64_t value) {
    for (std::size_t byte = 0; byte < field.size; ++byte) {
        header[field.offset + byte] = static_cast<char>(value >> 8 * byte);
    }
}

std::uint64_t get(std::string_view header, Field field) {
    std::uint64_t value = 0;
    for (std::size_t byte = 0; byte < field.size; ++byte) {
        value |= std::uint64_t{static_cast<std::uint8_t>(header[field.offset + byte])} << 8 * byte;
    }
    return value;
}

/// The preamble and a frame's header both end with theirs.
Field checksum_field_of(std::string_view header) {
    return {header.size() - header_checksum_bytes, header_checksum_bytes};
}

std::uint64_t checksum_of(std::string_view header, std::uint64_t last_checksum) {
    return XXH3_64bits_withSeed(header.data(), checksum_field_of(header).offset, last_checksum);
}

void seal(std::string& header, std::uint64_t& last_checksum) {
    last_checksum = checksum_of(header, last_checksum);
    put(header, checksum_field_of(header), last_checksum);
}

}  // namespace

bool is_binary_log(InputFile& file) {
    const std::string_view start = file.peek(magic.size());
    if (start.empty()) return file.name().ends_with(".stlog");
    if (start.size() < magic.size()) return magic.starts_with(start);
    int wrong_bytes = 0;
    for (std::size_t index = 0; index < magic.size(); ++index) wrong_bytes += start[index] == magic[index] ? 0 : 1;
    return wrong_bytes <= 1;
}

FrameEncoder::FrameEncoder() : compressor_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
    if (!compressor_) throw std::bad_alloc();
}

void FrameEncoder::add_preamble(std::string& bytes, std::uint32_t version) {
    std::string preamble(magic);
    preamble.resize(preamble_bytes);
    put(preamble, version_field, version);
    seal(preamble, last_checksum_);
    bytes += preamble;
}

void FrameEncoder::add_frame(std::string& bytes, std::string_view tag, std::uint64_t steps, std::string_view payload) {
    STOCKADE_ASSERT(tag.size() == tag_field.size);
    const std::size_t body = bytes.size() + frame_header_bytes;
    bytes.resize(body + ZSTD_compressBound(payload.size()));
    const std::size_t size = ZSTD_compressCCtx(compressor_.get(), bytes.data() + body, bytes.size() - body,
                                               payload.data(), payload.size(), compression_level);
    // With room for the worst case, only an allocation can fail.
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();
    bytes.resize(body + size);

    std::string header(tag);
    header.resize(frame_header_bytes);
    put(header, compressed_size_field, size);
    put(header, payload_size_field, payload.size());
    put(header, steps_field, steps);
    put(header, body_checksum_field, hash_bytes(std::string_view(bytes).substr(body)));
    seal(header, last_checksum_);
    bytes.replace(body - header.size(), header.size(), header);
}

FrameReader::FrameReader(InputFile file) : file_(std::move(file)), decompressor_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
    if (!decompressor_) throw std::bad_alloc();
    read_preamble();
}

void FrameReader::read_preamble() {
    const std::string_view preamble = file_.read(preamble_bytes);
    if (preamble.size() < preamble_bytes) fail(place_, "the file ends before the log has begun");
    if (!take_checksum(preamble) || !preamble.starts_with(magic)) fail(place_, "it is damaged: its checksum is wrong");
    if (const std::uint64_t version = get(preamble, version_field); version > format_version) {
        throw InputError({name()},
                         fmt::format("it is in log format version {}, which is newer than this program's version {}",
                                     version, format_version),
                         "open it with a newer release of Stockade");
    }
    place_ = {.number = 1, .offset = preamble_bytes};
}

bool FrameReader::take_checksum(std::string_view header) {
    last_checksum_ = checksum_of(header, last_checksum_);
    return get(header, checksum_field_of(header)) == static_cast<std::uint32_t>(last_checksum_);
}

std::optional<Frame> FrameReader::next() {
    const std::string header(file_.read(frame_header_bytes));
    if (header.size() < frame_header_bytes) return std::nullopt;
    if (!take_checksum(header)) fail(place_, "it is damaged or out of place: the checksum of its header is wrong");

    Frame frame{place_, header.substr(tag_field.offset, tag_field.size), get(header, steps_field),
                get(header, payload_size_field)};
    const std::size_t size = get(header, compressed_size_field);
    if (frame.payload_bytes > frame_bytes_max || size > ZSTD_compressBound(frame_bytes_max)) {
        fail(place_, fmt::format("it is larger than the limit of {} MiB for a log frame", frame_bytes_max / mebibyte));
    }
    if (frame.steps < place_.steps_before) fail(place_, "its count of steps goes backwards");

    frame.compressed = file_.read(size);
    if (frame.compressed.size() < size) return std::nullopt;
    if (hash_bytes(frame.compressed) != get(header, body_checksum_field)) {
        fail(place_, "it is damaged: the checksum of its body is wrong");
    }
    place_ = {place_.number + 1, place_.offset + frame_header_bytes + size, frame.steps};
    return frame;
}

std::string_view FrameReader::payload_of(const Frame& frame) {
    payload_.resize(frame.payload_bytes);
    const std::size_t size = ZSTD_decompressDCtx(decompressor_.get(), payload_.data(), payload_.size(),
                                                 frame.compressed.data(), frame.compressed.size());
    if (size != payload_.size()) fail(frame.place, "it does not decompress to the size that it states");
    return payload_;
}

void FrameReader::fail(const FramePlace& place, std::string_view cause) const {
    const std::string what = place.number == 0 ? "the preamble" : fmt::format("frame {}", place.number);
    const std::string fix =
        place.steps_before == 0
            ? "no step comes before it, so none can be recovered; get another copy of the log"
            : fmt::format("keep the {} before it with `stockade replay {} --until {} --record recovered.stlog`",
                          counted(place.steps_before, "good step"), name(), place.steps_before);
    throw InputError({name()}, fmt::format("{}, at offset {}: {}", what, place.offset, cause), fix);
}

}  // namespace stockade::stlog
