// Our Boost.Serialization archives.
//
// Boost's own are no storage format: they load most damage silently, allocate whatever a damaged length asks for,
// accept newer class versions, and differ between platforms. These write integers as little-endian base-128 varints
// (signed ones zigzagged), bound every length by the bytes left, and refuse a class version newer than the code's.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <boost/archive/detail/interface_iarchive.hpp>
#include <boost/archive/detail/interface_oarchive.hpp>
#include <boost/serialization/serialization.hpp>
#include <boost/serialization/version.hpp>

#include "core/malformed.hpp"

namespace stockade {

/// A class with a `serialize` function, whose version is written before it (once for a whole vector).
template <class T, class Archive>
concept Versioned = requires(T value, Archive archive) { value.serialize(archive, 0U); };

class OutputArchive : public boost::archive::detail::interface_oarchive<OutputArchive> {
public:
    /// Appends to `bytes`.
    explicit OutputArchive(std::string& bytes) : bytes_(bytes) {}

    template <class T>
    void save_override(const T& value) {
        save_version<T>();
        save(value);
    }

private:
    template <class T>
    void save_version() {
        if constexpr (Versioned<T, OutputArchive>) save_varint(boost::serialization::version<T>::value);
    }

    void save_varint(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7) bytes_.push_back(static_cast<char>(value | 0x80));
        bytes_.push_back(static_cast<char>(value));
    }

    template <class T>
    void save(const T& value) {
        if constexpr (std::is_enum_v<T> || std::unsigned_integral<T>) {
            save_varint(static_cast<std::uint64_t>(value));
        } else if constexpr (std::signed_integral<T>) {
            save_varint(static_cast<std::uint64_t>(value) << 1 ^ (value < 0 ? ~std::uint64_t{0} : 0));
        } else {
            boost::serialization::serialize_adl(*this, const_cast<T&>(value), boost::serialization::version<T>::value);
        }
    }

    void save(const std::string& text) {
        save_varint(text.size());
        bytes_ += text;
    }

    template <class T, std::size_t Size>
    void save(const std::array<T, Size>& values) {
        for (const T& value : values) save_override(value);
    }

    template <class T>
    void save(const std::vector<T>& values) {
        save_varint(values.size());
        if (!values.empty()) save_version<T>();
        for (const T& value : values) save(value);
    }

    std::string& bytes_;
};

/// Throws Malformed. It checks the encoding only: whether a value makes sense is for the caller to say.
class InputArchive : public boost::archive::detail::interface_iarchive<InputArchive> {
public:
    explicit InputArchive(std::string_view bytes) : bytes_(bytes) {}

    bool at_end() const { return bytes_.empty(); }

    template <class T>
    void load_override(T& value) {
        load(value, load_version<T>());
    }

private:
    template <class T>
    unsigned load_version() {
        if constexpr (Versioned<T, InputArchive>) {
            const std::uint64_t version = load_varint();
            well_formed(version <= boost::serialization::version<T>::value, "a record is of a newer version");
            return static_cast<unsigned>(version);
        }
        return 0;
    }

    std::uint64_t load_varint() {
        std::uint64_t value = 0;
        for (int shift = 0;; shift += 7) {
            well_formed(!bytes_.empty(), "the data ends early");
            const auto byte = static_cast<std::uint8_t>(bytes_.front());
            bytes_.remove_prefix(1);
            well_formed(shift < 63 || byte <= 1, "a number is too long");
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) return value;
        }
    }

    std::size_t load_length() {
        const std::uint64_t length = load_varint();
        well_formed(length <= bytes_.size(), "a length is more than the bytes that are left");
        return length;
    }

    template <class T>
    void load(T& value, unsigned version) {
        if constexpr (std::is_enum_v<T>) {
            std::underlying_type_t<T> number{};
            load(number, version);
            value = static_cast<T>(number);
        } else if constexpr (std::unsigned_integral<T>) {
            const std::uint64_t number = load_varint();
            well_formed(number <= std::numeric_limits<T>::max(), "a number is out of range");
            value = static_cast<T>(number);
        } else if constexpr (std::signed_integral<T>) {
            const std::uint64_t zigzag = load_varint();
            const auto number = static_cast<std::int64_t>(zigzag >> 1 ^ (0 - (zigzag & 1)));
            well_formed(std::in_range<T>(number), "a number is out of range");
            value = static_cast<T>(number);
        } else {
            boost::serialization::serialize_adl(*this, value, version);
        }
    }

    void load(std::string& text, unsigned /*version*/) {
        const std::size_t length = load_length();
        text = bytes_.substr(0, length);
        bytes_.remove_prefix(length);
    }

    template <class T, std::size_t Size>
    void load(std::array<T, Size>& values, unsigned /*version*/) {
        for (T& value : values) load_override(value);
    }

    template <class T>
    void load(std::vector<T>& values, unsigned /*version*/) {
        const std::size_t length = load_length();
        const unsigned version = length > 0 ? load_version<T>() : 0;
        // Elements already there are reused for their capacity. New ones come one at a time, so that memory follows
        // what the bytes really hold.
        if (values.size() > length) values.resize(length);
        for (std::size_t i = 0; i < length; ++i) load(i < values.size() ? values[i] : values.emplace_back(), version);
    }

    std::string_view bytes_;
};

template <class T>
std::string to_bytes(const T& value) {
    std::string bytes;
    OutputArchive archive(bytes);
    archive << value;
    return bytes;
}

template <class T>
void from_bytes(std::string_view bytes, T& value) {
    InputArchive archive(bytes);
    archive >> value;
    well_formed(archive.at_end(), "bytes are left over");
}

}  // namespace stockade
