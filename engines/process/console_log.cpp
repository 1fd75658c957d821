#include "engines/process/console_log.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/colour_codes.hpp"
#include "base/line_reader.hpp"
#include "base/listed.hpp"
#include "base/text.hpp"
#include "base/warnings.hpp"
#include "engines/process/protocol.hpp"
#include "properties/state/listing.hpp"
#include "replay/scenario/line_parser.hpp"
#include "replay/scenario/scenario_writer.hpp"

namespace stockade {
namespace {

constexpr std::string_view console_marker = "[stockade] ";
constexpr std::string_view console_arrow = "=>";

/// A console may add words of its own after two blanks.
std::string_view without_console_suffix(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, std::min(text.find("  "), text.find_first_of("\t\x1B")));
}

std::optional<ConsoleLog::Exchange> exchange_in(std::string_view printed) {
    if (printed.find("stockade") == std::string_view::npos) return std::nullopt;
    // Text that was copied from a web console or a chat has no-break spaces.
    const std::string text = boost::algorithm::replace_all_copy(without_colour_codes(printed), "\u00A0", " ");
    std::string_view line = text;
    const std::size_t marker = line.find(console_marker);
    if (marker == std::string_view::npos) return std::nullopt;
    line.remove_prefix(marker + console_marker.size());
    const std::size_t arrow = line.find(console_arrow);
    if (arrow == std::string_view::npos) return {{.request = std::string(without_console_suffix(line))}};
    return {{.request = std::string(line.substr(0, arrow)),
             .reply = std::string(without_console_suffix(line.substr(arrow + console_arrow.size())))}};
}

bool holds_an_exchange(InputFile file) {
    LineReader lines(std::move(file), LongLines::skip);
    while (const std::optional<std::string_view> line = lines.next()) {
        if (const auto exchange = exchange_in(*line); exchange && !exchange->reply.empty()) return true;
    }
    return false;
}

/// "t12", "wall" or "Floor_3": a label with no room for a player's name or id.
bool is_generic_label(std::string_view label, std::string_view type) {
    constexpr std::size_t digits_max = 6;
    const std::size_t digits = label.find_last_not_of("0123456789") + 1;
    std::string_view stem = label.substr(0, digits);
    if (stem.ends_with('_')) stem.remove_suffix(1);
    return label.size() - digits <= digits_max && (stem.size() <= 1 || equals_ignoring_case(stem, type));
}

bool is_our_verdict(std::string_view reason) {
    for (std::size_t verdict = 0; verdict < verdict_count; ++verdict) {
        if (name_of(id_at<Verdict>(verdict)) == reason) return true;
    }
    return false;
}

/// Writes each exchange as a step and an expectation.
class Transcriber {
public:
    Transcriber(const LogHeader& header, Disclosure disclosure)
        : content_(*header.setup.content),
          names_(content_.names()),
          hides_names_(disclosure == Disclosure::aliases),
          hides_free_text_(disclosure != Disclosure::everything),
          writer_(header, written_labels_) {}

    void add(const ConsoleLog::Exchange& exchange) {
        const auto [verb, client] = split_reply(exchange.request);
        const auto [word, rest] = split_reply(exchange.reply);
        if (word == "skip") return;
        if (!word.empty() && word != "ok" && word != "no" && word != "error") {
            throw InputError(exchange.where, fmt::format("\"{}\" is no reply", shortened(exchange.reply)),
                             "have the game print `ok`, `no`, `skip` or `error` after the `=>`");
        }
        if (word == "error")
            scenario_.errors.push_back({exchange.where, fmt::format("the game's own assertion failed: {}", rest)});
        if (verb != "list") return add_action(exchange, word, rest);
        if (word == "ok" && client.empty()) add_listing(exchange.where, rest);
    }

    ConsoleScenario finish() && {
        if (!unplaced_.empty()) {
            log_warning({first_unplaced_,
                         fmt::format("the log never places {}, so what it says of them is left out",
                                     listed(std::vector(unplaced_.begin(), unplaced_.end()))),
                         "have the game print its lines from an empty world on"});
        }
        return std::move(scenario_);
    }

private:
    void add_action(const ConsoleLog::Exchange& exchange, std::string_view reply, std::string_view reason) {
        Words words;
        words.split(exchange.request, exchange.where.file, exchange.where.line);
        if (const std::optional<std::string> name = subject_of(words); name && !is_placed(*name)) {
            if (reply == "ok") return note_unplaced(exchange.where, *name);
            labels_.intern(*name);
        }
        Action action = LineParser(words, names_, labels_, Dialect::engine).action();
        // The rules only compare door codes, so numbering them plays the same game.
        if (hides_free_text_ && action.code != 0)
            action.code = codes_.try_emplace(action.code, static_cast<std::int32_t>(codes_.size() + 1)).first->second;
        if (hides_names_ && action.custom) hide_words(action.custom.edit());
        if (uses(action.verb, field::label)) name_label(action);
        if (places(action.verb) && reply == "ok") {
            placed_.insert(action.label);
            sites_.erase(action.label);
            if (action.verb == Verb::place) sites_.insert(action.label);
        }

        const std::string file = hides_names_ ? fmt::format("log{}.txt", exchange.file_number)
                                              : std::filesystem::path(exchange.where.file).filename().string();
        if (hides_free_text_ && !is_our_verdict(reason)) reason = "";
        const Annotation annotation{.source = {file, exchange.where.line},
                                    .note = reply.empty() ? "no reply" : std::string(reason)};
        scenario_.text += writer_.lines_for({action, std::make_shared<const Annotation>(annotation)});
        ++scenario_.steps;
        if (reply == "ok" || reply == "no") expect(reply == "ok" ? "accepted" : "refused");
    }

    /// Chooses what the scenario calls a label, at the first action on it.
    void name_label(const Action& action) {
        if (!named_.insert(action.label).second) return;
        std::string_view type;
        if (action.verb == Verb::place) type = content_[action.type].spec->name;
        if (action.verb == Verb::tile) type = content_[action.tile_type].name;
        std::string name = labels_[action.label];
        if (hides_names_ && !is_generic_label(name, type)) name = fmt::format("piece{}", named_.size());
        while (!written_labels_.bind(action.label, name)) name += '_';
    }

    std::string written(Label label) const {
        STOCKADE_ASSERT(named_.contains(label));
        return as_word(written_labels_[label]);
    }

    /// The label that an action needs to have been placed.
    static std::optional<std::string> subject_of(Words words) {
        words.take_if("begin");
        for (std::size_t index = 0; index < verb_count; ++index) {
            const auto verb = id_at<Verb>(index);
            if (!uses(verb, field::label) || places(verb) || !words.take_if(name_of(verb))) continue;
            return words.at_end() ? std::nullopt : std::optional(words.take("label").text);
        }
        return std::nullopt;
    }

    /// A word of a game's own verb may be a name or a code, unless it is a label or a small number.
    void hide_words(CustomVerb& verb) {
        constexpr double number_shown_max = 999;
        for (Operand& operand : verb.operands) {
            if (operand.has_label ||
                std::abs(parse_number<double>(operand.text).value_or(number_max)) <= number_shown_max)
                continue;
            operand.text = fmt::format("word{}", words_.try_emplace(operand.text, words_.size() + 1).first->second);
        }
    }

    void add_listing(const SourceLocation& where, std::string_view listing) {
        std::string tiles = "tiles";
        std::map<Label, std::string> parts;
        std::vector<std::string> counts;
        for (const std::string_view word : blank_separated(listing)) {
            const std::size_t slash = std::min(word.find('/'), word.size());
            const std::string_view name = word.substr(0, slash);
            if (word.find('=') != std::string_view::npos) {
                if (auto count = count_in(name, word.substr(slash))) counts.push_back(std::move(*count));
            } else if (!is_placed(name)) {
                note_unplaced(where, name);
            } else if (const Label label = *labels_.find(name); sites_.contains(label)) {
                parts[label] += slash == word.size() ? "" : ' ' + known_part(where, word.substr(slash + 1));
            } else if (slash == word.size()) {
                tiles += ' ' + written(label);
            }
        }
        expect(tiles);
        for (const Label label : sites_) {
            const std::string name = written(label);
            expect(parts.contains(label) ? "built " + name + parts[label] : "gone " + name);
        }
        for (const std::string& count : counts) expect(count);
    }

    std::string known_part(const SourceLocation& where, std::string_view name) const {
        if (names_.parts.find(name)) return as_word(name);
        throw InputError(where, fmt::format("there is no part \"{}\"", name),
                         "add --content with the config that has it");
    }

    /// `/KEY=VALUE` as an expectation, if it is the count in a slot or on the ground.
    std::optional<std::string> count_in(std::string_view owner, std::string_view word) {
        const std::size_t equals = word.find('=');
        if (equals == std::string_view::npos) return std::nullopt;
        const std::string_view key = word.substr(1, equals - 1);
        const auto count = parse_number<std::uint32_t>(word.substr(equals + 1));
        if (count && std::string(owner) + '/' == ground_prefix && names_.items.find(key))
            return fmt::format("ground {} {}", as_word(key), *count);
        if (count && is_placed(owner) && sites_.contains(*labels_.find(owner)) && names_.slots.find(key))
            return fmt::format("slot {} {} {}", written(*labels_.find(owner)), as_word(key), *count);
        return std::nullopt;
    }

    bool is_placed(std::string_view name) const {
        const std::optional<Label> label = labels_.find(name);
        return label && placed_.contains(*label);
    }

    void note_unplaced(const SourceLocation& where, std::string_view name) {
        if (unplaced_.empty()) first_unplaced_ = where;
        unplaced_.emplace(name);
    }

    void expect(std::string_view what) {
        scenario_.text += fmt::format("expect {}\n", what);
        ++scenario_.expectations;
    }

    const Content& content_;
    const Vocabulary& names_;
    bool hides_names_;
    bool hides_free_text_;  ///< reasons and door codes
    Labels labels_;         ///< as the game names them
    Labels written_labels_;
    std::set<Label> named_;                       ///< those in `written_labels_`
    std::map<std::int32_t, std::int32_t> codes_;  ///< what is written for each door code
    std::map<std::string, std::size_t> words_;
    ScenarioWriter writer_;
    ConsoleScenario scenario_;
    std::set<Label> placed_;
    std::set<Label> sites_;  ///< those of `placed_` that are no tiles
    std::set<std::string> unplaced_;
    SourceLocation first_unplaced_;
};

}  // namespace

bool is_console_log(const std::filesystem::path& path) {
    // With no name it gets no warning, which would be wrong for a character that the end of the sample cuts off.
    if (path == "-") return holds_an_exchange(InputFile("", std::string(peek_standard_input(mebibyte))));
    std::error_code reported_on_reading;
    return is_regular_file(path, reported_on_reading) && holds_an_exchange(InputFile(path));
}

void ConsoleLog::read(InputFile file, std::uint64_t last_line) {
    LineReader lines(std::move(file), LongLines::skip);
    ++files_;
    for (std::optional<std::string_view> line; lines.line_number() < last_line && (line = lines.next());) {
        std::optional<Exchange> exchange = exchange_in(*line);
        if (!exchange) continue;
        exchange->where = lines.where();
        exchange->file_number = files_;
        add(std::move(*exchange));
    }
}

void ConsoleLog::add(Exchange exchange) {
    const std::vector<std::string_view> words = blank_separated(exchange.request);
    if (words.empty() || words[0] == "describe") return;
    if (words[0] == "hello") {
        const auto [word, types] = split_reply(exchange.reply);
        for (const std::string_view type : blank_separated(word == "ok" ? types : "")) add_type(type);
    }
    // A game that greets again has been started again.
    if (words[0] == "hello" || words[0] == "reset") reset_ = exchange.where;
    if (words[0] == "hello" || words[0] == "reset" || (words[0] == "list" && reset_.line > 0)) return;
    if (reset_.line > 0) {
        earlier_games_ += game_.empty() ? 0 : 1;
        start_ = std::exchange(reset_, {});
        game_.clear();
    }
    if (words[0] == "tile" && words.size() > 2) add_type(words[2]);
    game_.push_back(std::move(exchange));
}

void ConsoleLog::add_type(std::string_view name) {
    if (std::ranges::count(types_, name) == 0) types_.emplace_back(name);
}

ConsoleScenario ConsoleLog::scenario(const LogHeader& header, Disclosure disclosure) const {
    STOCKADE_ASSERT(header.setup.content != nullptr);
    Transcriber transcriber(header, disclosure);
    for (const Exchange& exchange : game_) transcriber.add(exchange);
    ConsoleScenario scenario = std::move(transcriber).finish();
    if (scenario.steps == 0) {
        throw InputError({header.name()}, "it holds no action that the game answered",
                         "have the game print a line such as `[stockade] remove a => ok` for each action");
    }
    if (earlier_games_ > 0) {
        log_warning(
            {start_,
             fmt::format("the world is reset here, so the log leaves out {}", counted(earlier_games_, "earlier game")),
             fmt::format("for the one before, add --until {}", start_.line)});
    }
    return scenario;
}

}  // namespace stockade
