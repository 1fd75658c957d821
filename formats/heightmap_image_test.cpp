#include "formats/heightmap_image.hpp"

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "testing/files.hpp"

namespace stockade {
namespace {

using testing::HasSubstr;

std::string image_bytes(const std::string& name) {
    return read_file(test::source_path("corpora/seeds/heightmap/" + name));
}

std::string image_error(const std::string& bytes) {
    return test::error_of([&] { read_heightmap(bytes, "map.png"); });
}

TEST(HeightmapImage, EveryKindOfPngGivesItsGreyOrRedChannel) {
    const Heightmap expected{3, 2, {0x0000, 0x1000, 0x8000, 0x9000, 0xC800, 0xFF00}};
    for (const char* name : {"grey-8.png", "colour-alpha.png", "palette.png", "interlaced.png"}) {
        EXPECT_EQ(read_heightmap(image_bytes(name), name), expected) << name;
    }
    EXPECT_THAT(read_heightmap(image_bytes("grey-16.png"), "").values,
                testing::ElementsAre(0x0001, 0x1001, 0x8001, 0x9001, 0xC801, 0xFF01));
}

TEST(HeightmapImage, AJpegGivesItsGreyOrRedChannel) {
    for (const char* name : {"grey.jpg", "progressive.jpg"}) {
        const Heightmap terrain = read_heightmap(image_bytes(name), name);
        EXPECT_EQ(terrain.values.size(), 64U);
        // Colour is stored as YCbCr, which rounds.
        for (const int value : terrain.values) EXPECT_NEAR(value, 0x9000, 0x100) << name;
    }
}

TEST(HeightmapImage, PaddingInAJpegIsHarmless) {
    const std::string plain = image_bytes("grey.jpg");
    for (const char* marker : {"\xFF\xC0", "\xFF\xD9"}) {
        EXPECT_EQ(read_heightmap(std::string(plain).insert(plain.rfind(marker), 20, '\0'), ""),
                  read_heightmap(plain, ""));
    }
}

TEST(HeightmapImage, WhatIsWrittenReadsBack) {
    const Heightmap terrain{2, 3, {0, 1, 0x1234, 0x8000, 0xFF00, 0xFFFF}};
    EXPECT_EQ(read_heightmap(write_heightmap_png(terrain), ""), terrain);
}

TEST(HeightmapImage, AnOversizedImageIsRefusedFromItsHeader) {
    EXPECT_THAT(image_error(image_bytes("oversized.png")), HasSubstr("60000 x 60000 pixels, and the limit"));

    std::string jpeg = image_bytes("grey.jpg");
    jpeg.replace(jpeg.find("\xFF\xC0") + 5, 2, "\x10\x01");
    EXPECT_THAT(image_error(jpeg), HasSubstr("8 x 4097 pixels"));

    const auto strip = [](std::int32_t width) {
        return write_heightmap_png({width, 1, std::vector<std::uint16_t>(width)});
    };
    EXPECT_EQ(read_heightmap(strip(4096), "").width, 4096);
    EXPECT_THAT(image_error(strip(4097)), HasSubstr("4097 x 1 pixels"));
}

TEST(HeightmapImage, ADamagedImageIsRefused) {
    for (const char* name : {"grey-8.png", "grey.jpg", "progressive.jpg"}) {
        const std::string bytes = image_bytes(name);
        for (std::size_t size = 4; size < bytes.size(); ++size) {
            EXPECT_THAT(image_error(bytes.substr(0, size)), HasSubstr("is damaged")) << name << " cut to " << size;
        }
    }
    std::string flipped = image_bytes("grey-8.png");
    flipped[flipped.find("IDAT") + 8] ^= 1;
    EXPECT_THAT(image_error(flipped), HasSubstr("map.png: error: the PNG is damaged"));
    EXPECT_THAT(image_error(""), HasSubstr("the file is empty"));
    EXPECT_THAT(image_error("GIF89a"), HasSubstr("neither a PNG nor a JPEG"));
}

}  // namespace
}  // namespace stockade
