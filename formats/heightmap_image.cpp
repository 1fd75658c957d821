// libpng and libjpeg report errors by longjmp. So each call into them is made through `guarded`, in a frame that
// owns nothing, and whatever has a destructor lives further out.
#include "formats/heightmap_image.hpp"

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstring>
#include <vector>

#include <fmt/core.h>
#include <jpeglib.h>
#include <png.h>
// It needs jpeglib.h first.
#include <jerror.h>

#include "base/assert.hpp"
#include "base/files.hpp"
#include "base/input_error.hpp"

namespace stockade {
namespace {

constexpr std::string_view png_signature = "\x89PNG";
constexpr std::string_view jpeg_signature = "\xFF\xD8\xFF";

class ImageTrap {
public:
    ImageTrap(std::string_view format, std::string file) : format_(format), file_(std::move(file)) {}

    template <class Calls>
    void guarded(Calls calls) {
        if (setjmp(landing_) != 0) {
            throw InputError({file_}, fmt::format("the {} is damaged or unsupported: {}", format_, reason_.data()),
                             "export it again, as an 8-bit or 16-bit grey PNG");
        }
        calls();
    }

    [[noreturn]] void spring(const char* reason) {
        std::snprintf(reason_.data(), reason_.size(), "%s", reason);
        std::longjmp(landing_, 1);
    }

    /// Refuses an image that is too large while only its header has been read.
    Heightmap blank_terrain(std::uint32_t width, std::uint32_t depth) const {
        if (width > heightmap_side_max || depth > heightmap_side_max) {
            throw InputError({file_},
                             fmt::format("the image is {} x {} pixels, and the limit for a heightmap is {} x {}", width,
                                         depth, heightmap_side_max, heightmap_side_max),
                             "crop it or scale it down; a pixel is 4 studs");
        }
        return {static_cast<std::int32_t>(width), static_cast<std::int32_t>(depth),
                std::vector<std::uint16_t>(std::size_t{width} * depth)};
    }

private:
    std::string_view format_;
    std::string file_;
    std::jmp_buf landing_{};
    std::array<char, JMSG_LENGTH_MAX> reason_{};
};

/// Takes the first channel of each pixel. Samples are big-endian.
void take_heights(const unsigned char* row, std::size_t pixel_bytes, bool is_16_bit, std::span<std::uint16_t> heights) {
    STOCKADE_ASSERT(pixel_bytes >= (is_16_bit ? 2U : 1U));
    for (std::uint16_t& height : heights) {
        height = static_cast<std::uint16_t>(row[0] << 8 | (is_16_bit ? row[1] : 0));
        row += pixel_bytes;
    }
}

void on_png_error(png_structp png, const char* reason) {
    static_cast<ImageTrap*>(png_get_error_ptr(png))->spring(reason);
}

/// They concern chunks that we do not use, such as colour profiles.
void on_png_warning(png_structp /*png*/, const char* /*reason*/) {}

void supply_png_bytes(png_structp png, png_bytep into, std::size_t count) {
    auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (count > rest.size()) png_error(png, "the file ends early");
    std::memcpy(into, rest.data(), count);
    rest.remove_prefix(count);
}

Heightmap read_png(std::string_view bytes, const std::string& file) {
    ImageTrap trap("PNG", file);
    struct Decoder {
        png_structp png = nullptr;
        png_infop info = nullptr;
        ~Decoder() { png_destroy_read_struct(&png, &info, nullptr); }
    } decoder;
    png_structp& png = decoder.png;
    png_infop& info = decoder.info;

    trap.guarded([&] {
        png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &trap, on_png_error, on_png_warning);
        info = png_create_info_struct(png);
        if (!info) trap.spring("out of memory");
        png_set_read_fn(png, &bytes, supply_png_bytes);
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // ours has the better message
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(png, info);
    });
    Heightmap terrain = trap.blank_terrain(png_get_image_width(png, info), png_get_image_height(png, info));

    trap.guarded([&] {
        png_set_expand(png);
        png_set_strip_alpha(png);
        png_set_interlace_handling(png);
        png_read_update_info(png, info);
    });
    const std::size_t row_bytes = png_get_rowbytes(png, info);
    std::vector<unsigned char> pixels(row_bytes * terrain.depth);
    std::vector<unsigned char*> rows(terrain.depth);
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = &pixels[row * row_bytes];
    trap.guarded([&] {
        png_read_image(png, rows.data());
        png_read_end(png, nullptr);
    });
    take_heights(pixels.data(), row_bytes / terrain.width, png_get_bit_depth(png, info) == 16, terrain.values);
    return terrain;
}

void on_jpeg_error(j_common_ptr jpeg) {
    std::array<char, JMSG_LENGTH_MAX> reason{};
    jpeg->err->format_message(jpeg, reason.data());
    static_cast<ImageTrap*>(jpeg->client_data)->spring(reason.data());
}

/// After most warnings libjpeg makes up the pixels that it lacks, which would be terrain that is not there. The
/// harmless ones concern padding, and header fields that it does not use.
void on_jpeg_message(j_common_ptr jpeg, int level) {
    constexpr std::array harmless = {JWRN_ADOBE_XFORM, JWRN_EXTRANEOUS_DATA, JWRN_JFIF_MAJOR, JWRN_NOT_SEQUENTIAL};
    if (level < 0 && std::ranges::count(harmless, jpeg->err->msg_code) == 0) on_jpeg_error(jpeg);
}

/// Each scan of a progressive JPEG costs a pass over the image, and takes only a few bytes to ask for.
void limit_jpeg_scans(j_common_ptr jpeg) {
    constexpr int scans_max = 100;
    if (reinterpret_cast<j_decompress_ptr>(jpeg)->input_scan_number <= scans_max) return;
    static_cast<ImageTrap*>(jpeg->client_data)->spring("it has more than 100 scans");
}

Heightmap read_jpeg(std::string_view bytes, const std::string& file) {
    ImageTrap trap("JPEG", file);
    jpeg_error_mgr errors{};
    jpeg_progress_mgr progress{.progress_monitor = limit_jpeg_scans};
    struct Decoder {
        jpeg_decompress_struct jpeg{};
        ~Decoder() { jpeg_destroy_decompress(&jpeg); }
    } decoder;
    jpeg_decompress_struct& jpeg = decoder.jpeg;
    jpeg.err = jpeg_std_error(&errors);
    errors.error_exit = on_jpeg_error;
    errors.emit_message = on_jpeg_message;
    jpeg.client_data = &trap;

    trap.guarded([&] {
        jpeg_create_decompress(&jpeg);
        jpeg.progress = &progress;
        jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), static_cast<unsigned>(bytes.size()));
        jpeg_read_header(&jpeg, TRUE);
    });
    Heightmap terrain = trap.blank_terrain(jpeg.image_width, jpeg.image_height);

    constexpr std::size_t rgb_bytes = 3;
    std::vector<unsigned char> pixels(rgb_bytes * terrain.width);
    trap.guarded([&] {
        jpeg.out_color_space = JCS_RGB;
        jpeg_start_decompress(&jpeg);
        unsigned char* row = pixels.data();
        for (std::size_t first = 0; first < terrain.values.size(); first += terrain.width) {
            jpeg_read_scanlines(&jpeg, &row, 1);
            take_heights(row, rgb_bytes, false, std::span(terrain.values).subspan(first, terrain.width));
        }
        jpeg_finish_decompress(&jpeg);
    });
    return terrain;
}

}  // namespace

Heightmap read_heightmap(std::string_view bytes, const std::string& file) {
    if (bytes.starts_with(png_signature)) return read_png(bytes, file);
    if (bytes.starts_with(jpeg_signature)) return read_jpeg(bytes, file);
    throw InputError({file}, bytes.empty() ? "the file is empty" : "the file is neither a PNG nor a JPEG",
                     "export the heightmap as an 8-bit or 16-bit grey PNG");
}

Heightmap read_heightmap_file(const std::filesystem::path& file) {
    // The largest heightmap, in 16-bit colour with alpha and not compressed, is half of this.
    constexpr std::size_t image_file_bytes_max = 256 * mebibyte;
    return read_heightmap(read_file(file, image_file_bytes_max), file.string());
}

std::string write_heightmap_png(const Heightmap& terrain) {
    STOCKADE_ASSERT(terrain.values.size() == static_cast<std::size_t>(terrain.width) * terrain.depth);
    // To libpng's simple interface, "linear" means 16-bit samples, written as they are.
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(terrain.width),
                    .height = static_cast<png_uint_32>(terrain.depth),
                    .format = PNG_FORMAT_LINEAR_Y};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    const int written = png_image_write_to_memory(&image, bytes.data(), &size, 0, terrain.values.data(), 0, nullptr);
    STOCKADE_ASSERT(written != 0);
    bytes.resize(size);
    return bytes;
}

}  // namespace stockade
