#include "properties/game_design.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "core/custom_verb.hpp"
#include "formats/words.hpp"

namespace stockade {
namespace {

/// Far enough from the end of an integer that a step beyond a bound, or a piece's far corner, cannot overflow.
constexpr std::int32_t bound_max = 1'000'000'000;
constexpr std::int32_t side_cells_max = 1024;

constexpr std::array<std::pair<std::string_view, bool GameDesign::*>, 6> design_flags = {{
    {"never-falls", &GameDesign::never_falls},
    {"replaces", &GameDesign::replaces},
    {"settles", &GameDesign::settles},
    {"overlaps", &GameDesign::may_overlap},
    {"stricter-to-place", &GameDesign::is_stricter_to_place},
    {"owners", &GameDesign::has_owners},
}};

bool is_plain_word(std::string_view word) {
    return !word.empty() && as_word(word) == word && word.find('=') == std::string_view::npos;
}

class DesignReader {
public:
    explicit DesignReader(std::span<const std::string> types) : types_(types) {}

    GameDesign read(std::string description) && {
        std::ranges::replace(description, '\t', ' ');
        for (const std::string_view word : split(description, ' ')) {
            if (!word.empty()) read_word(word_ = word);
        }
        word_ = "owners";
        if (design_.has_owners && design_.players < 2) fail("needs a stranger to try", "add `players=2`");
        return std::move(design_);
    }

private:
    [[noreturn]] void fail(std::string_view cause, std::string fix) const {
        constexpr std::size_t quoted_max = 200;
        throw InputError(
            {}, fmt::format("the game answers `describe` with `{}`, which {}", word_.substr(0, quoted_max), cause),
            std::move(fix));
    }

    std::int32_t number(std::string_view text, std::int32_t least, std::int32_t most, std::string_view form) const {
        const std::optional<std::int32_t> read = parse_number<std::int32_t>(text);
        if (!read || *read < least || *read > most)
            fail(fmt::format("needs whole numbers from {} to {}", least, most), fmt::format("write it as `{}`", form));
        return *read;
    }

    Bounds interval(std::string_view text, std::int32_t limit, std::string_view form) const {
        const std::size_t dots = std::min(text.find(".."), text.size());
        const Bounds read{number(text.substr(0, dots), -limit, limit, form),
                          number(text.substr(std::min(dots + 2, text.size())), -limit, limit, form)};
        if (read.least > read.most) fail("has an empty range", "write the lesser end first");
        return read;
    }

    void read_word(std::string_view word) {
        const auto* const flag = std::ranges::find(design_flags, word, [](const auto& each) { return each.first; });
        const std::size_t equals = std::min(word.find('='), word.size());
        const std::string_view key = word.substr(0, equals);
        const std::string_view value = word.substr(std::min(equals + 1, word.size()));
        if (flag != design_flags.end()) {
            design_.*flag->second = true;
        } else if (key == "x" || key == "y" || key == "z") {
            design_.bounds[key[0] - 'x'] = interval(value, bound_max, fmt::format("{}=0..99", key));
        } else if (key == "turn") {
            design_.turn = number(value, 1, 360, "turn=45");
        } else if (key == "players") {
            design_.players = number(value, 1, player_limit, "players=2");
        } else if (key == "wallet") {
            if (value.empty()) fail("names no key", "write it as `wallet=coins`, for a listed `coins=50`");
            design_.wallets.emplace_back(value);
        } else if (key.starts_with("size:")) {
            read_size(std::string(key.substr(key.find(':') + 1)), value);
        } else if (key.starts_with("do:")) {
            read_verb(key.substr(key.find(':') + 1), value);
        } else {
            std::vector<std::string> known = {"x", "y", "z", "turn", "players", "wallet", "size:TYPE", "do:NAME"};
            for (const auto& [name, member] : design_flags) known.emplace_back(name);
            fail("is no word that Stockade knows", suggestion(key, known));
        }
    }

    void read_size(const std::string& type, std::string_view value) {
        if (std::ranges::count(types_, type) == 0) fail("names no type of `hello`", suggestion(type, types_));
        const std::string form = fmt::format("size:{}=4x1x1", type);
        const std::vector<std::string_view> sides = split(value, 'x');
        if (sides.size() != cell_axes.size()) fail("needs three sides", fmt::format("write it as `{}`", form));
        for (std::size_t axis = 0; axis < sides.size(); ++axis)
            design_.sizes[type].*cell_axes[axis] = number(sides[axis], 1, side_cells_max, form);
    }

    void read_verb(std::string_view name, std::string_view kinds) {
        if (!is_plain_word(name)) fail("has no plain name", "write it as `do:upgrade=label`");
        DeclaredVerb& verb = design_.verbs.emplace_back(DeclaredVerb{std::string(name)});
        for (const std::string_view kind : split(kinds, ',')) verb.parameters.push_back(parameter(kind));
        if (constexpr std::size_t most = operands_max / cell_axes.size(); verb.parameters.size() > most)
            fail(fmt::format("has more than {} kinds", most), "split it into several verbs");
    }

    DeclaredVerb::Parameter parameter(std::string_view kind) const {
        using Kind = DeclaredVerb::Parameter::Kind;
        if (kind == "label" || kind == "type" || kind == "cell")
            return {kind == "label" ? Kind::label : (kind == "type" ? Kind::type : Kind::cell)};
        if (kind.find("..") != std::string_view::npos)
            return {Kind::number, interval(kind, INT32_MAX, "do:sell=1..100")};
        const std::vector<std::string_view> choices = split(kind, '|');
        if (choices.size() < 2 || !std::ranges::all_of(choices, is_plain_word)) {
            fail(fmt::format("has the unknown kind \"{}\"", kind),
                 "a kind is `label`, `type`, `cell`, a range such as `1..100`, or words such as `red|blue`");
        }
        return {Kind::word, {}, {choices.begin(), choices.end()}};
    }

    std::span<const std::string> types_;
    std::string_view word_;
    GameDesign design_;
};

}  // namespace

bool GameDesign::is_in_bounds(Cell cell) const {
    for (std::size_t axis = 0; axis < bounds.size(); ++axis) {
        if (bounds[axis] && !bounds[axis]->contains(cell.*cell_axes[axis])) return false;
    }
    return true;
}

const Cell* GameDesign::size_of(const std::string& type) const {
    const auto found = sizes.find(type);
    return found == sizes.end() ? nullptr : &found->second;
}

GameDesign read_design(std::string_view description, std::span<const std::string> types) {
    return DesignReader(types).read(std::string(description));
}

}  // namespace stockade
