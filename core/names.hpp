// From names to small numbers, and from those to positions within one structure type.
#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/hash.hpp"
#include "core/ids.hpp"

namespace stockade {

/// Numbers are 16 bits wide, and the last one means "none".
constexpr std::size_t names_max = 0xFFFF;

enum class LetterCase : std::uint8_t { ignored, kept };

/// The names of one kind of thing, numbered in the order in which they were first met.
class Names {
public:
    /// `kind` is a noun for messages, such as "part".
    Names(std::string_view kind, LetterCase letter_case) : kind_(kind), letter_case_(letter_case) {}

    std::string_view kind() const { return kind_; }
    std::size_t size() const { return spellings_.size(); }
    std::span<const std::string> all() const { return spellings_; }

protected:
    std::size_t number_for(const std::string& name);
    std::optional<std::size_t> number_of(std::string_view name) const;
    Hash key_at(std::size_t number) const { return keys_[number]; }

private:
    std::string kind_;
    LetterCase letter_case_;
    std::vector<std::string> spellings_;
    std::vector<Hash> keys_;
    std::map<std::string, std::size_t, std::less<>> by_spelling_;
    std::map<std::string, std::size_t, std::less<>> by_lower_case_;
};

template <class Id>
class NameTable : public Names {
public:
    using Names::Names;

    /// Adds the name if it is new. Throws InputError past `names_max`.
    Id intern(const std::string& name) { return id_at<Id>(number_for(name)); }

    /// The name as spelt, or else the first that differs only in letter case.
    std::optional<Id> find(std::string_view name) const {
        const std::optional<std::size_t> number = number_of(name);
        return number ? std::optional(id_at<Id>(*number)) : std::nullopt;
    }

    bool contains(Id id) const { return index_of(id) < size(); }

    /// "?" for an id that is not in the table.
    std::string_view operator[](Id id) const { return contains(id) ? std::string_view(all()[index_of(id)]) : "?"; }

    /// What stands for the name in state hashes, so that they do not move when other content is added. It is odd,
    /// so that multiplying by it loses nothing.
    Hash key(Id id) const { return contains(id) ? key_at(index_of(id)) : 1; }
};

/// Which part, slot or zone of one type a name means. Open addressing, at most a quarter full.
template <class Name, class Index>
class NameMap {
public:
    explicit NameMap(std::size_t capacity = 0)
        : entries_(std::bit_ceil(4 * capacity + 1)), mask_(entries_.size() - 1) {}

    /// Of two with one name, the first counts.
    void insert(Name name, Index index) {
        Entry& entry = entries_[position_of(name)];
        if (entry.index == Index::none) entry = {name, index};
    }

    Index operator[](Name name) const { return entries_[position_of(name)].index; }

private:
    struct Entry {
        Name name = Name::unknown;
        Index index = Index::none;
    };

    // A type's names are mostly numbered in a row, so their low bits are the best hash there is.
    std::size_t position_of(Name name) const {
        std::size_t position = index_of(name) & mask_;
        while (entries_[position].name != name && entries_[position].index != Index::none) {
            position = (position + 1) & mask_;
        }
        return position;
    }

    std::vector<Entry> entries_;
    std::size_t mask_;
};

/// Every name in one Content.
struct Vocabulary {
    NameTable<TypeIndex> types{"structure type", LetterCase::ignored};
    NameTable<TileTypeIndex> tile_types{"tile type", LetterCase::kept};
    NameTable<ToolIndex> tools{"tool", LetterCase::ignored};
    NameTable<ItemIndex> items{"item", LetterCase::ignored};
    NameTable<PartName> parts{"part", LetterCase::kept};
    NameTable<SlotName> slots{"slot", LetterCase::ignored};
    NameTable<ZoneName> zones{"zone", LetterCase::ignored};
};

}  // namespace stockade
