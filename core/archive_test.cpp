#include "core/archive.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

struct Older {
    std::int32_t number = 0;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & number;
    }
};

struct Newer {
    std::int32_t number = 0;
    std::vector<std::string> words;

    template <class Archive>
    void serialize(Archive& archive, unsigned version) {
        archive & number;
        if (version >= 1) archive & words;
    }
};

}  // namespace
}  // namespace stockade

BOOST_CLASS_VERSION(stockade::Newer, 1)

namespace stockade {

TEST(Archive, WritesTheSameBytesEverywhere) {
    EXPECT_EQ(to_bytes(Newer{-65, {"ab"}}),
              "\x01\x81\x01\x01\x02"
              "ab");
}

TEST(Archive, KeepsTheExtremesOfEveryWidth) {
    const std::vector<std::int64_t> numbers = {INT64_MIN, INT32_MIN, -1, 0, 127, 128, INT32_MAX, INT64_MAX};
    std::vector<std::int64_t> loaded(20, 7);
    from_bytes(to_bytes(numbers), loaded);
    EXPECT_EQ(loaded, numbers);
}

TEST(Archive, OpensAnOlderVersionAndRefusesANewerOne) {
    Newer newer;
    from_bytes(to_bytes(Older{5}), newer);
    EXPECT_EQ(newer.number, 5);
    Older older;
    EXPECT_THROW(from_bytes(to_bytes(newer), older), Malformed);
}

TEST(Archive, RefusesWhatDoesNotFit) {
    std::vector<std::string> words;
    EXPECT_THROW(from_bytes(to_bytes(std::uint64_t{1} << 40), words), Malformed);
    std::uint8_t small = 0;
    EXPECT_THROW(from_bytes(to_bytes(256U), small), Malformed);
    std::int32_t narrow = 0;
    EXPECT_THROW(from_bytes(to_bytes(std::int64_t{INT32_MAX} + 1), narrow), Malformed);
    EXPECT_THROW(from_bytes(to_bytes(std::int64_t{INT32_MIN} - 1), narrow), Malformed);
    bool flag = false;
    EXPECT_THROW(from_bytes(to_bytes(2U), flag), Malformed);
    EXPECT_THROW(from_bytes("\x01\x01", flag), Malformed);
    EXPECT_THROW(from_bytes("", flag), Malformed);
}

}  // namespace stockade
