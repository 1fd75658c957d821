#include "engines/process/console_log.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include "base/line_reader.hpp"
#include "base/listed.hpp"
#include "base/text.hpp"
#include "base/warnings.hpp"
#include "engines/process/link.hpp"
#include "properties/state/listing.hpp"
#include "replay/scenario/line_parser.hpp"
#include "replay/scenario/scenario_writer.hpp"

namespace stockade {
namespace {

constexpr std::string_view console_marker = "[stockade] ";
constexpr std::string_view console_arrow = "=>";

/// A console may add its own words after two blanks, and may end a coloured line with an escape sequence.
std::string_view up_to_the_consoles_words(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, std::min(text.find("  "), text.find_first_of("\t\x1B")));
}

std::optional<ConsoleLog::Exchange> exchange_in(std::string_view printed) {
    if (printed.find(console_marker.substr(0, console_marker.size() - 1)) == std::string_view::npos)
        return std::nullopt;
    // Text that was copied from a web console or a chat has no-break spaces.
    const std::string text = boost::algorithm::replace_all_copy(std::string(printed), "\u00A0", " ");
    std::string_view line = text;
    const std::size_t marker = line.find(console_marker);
    if (marker == std::string_view::npos) return std::nullopt;
    line.remove_prefix(marker + console_marker.size());
    const std::size_t arrow = line.find(console_arrow);
    if (arrow == std::string_view::npos) return {{.request = std::string(up_to_the_consoles_words(line))}};
    return {{.request = std::string(line.substr(0, arrow)),
             .reply = std::string(up_to_the_consoles_words(line.substr(arrow + console_arrow.size())))}};
}

bool holds_an_exchange(InputFile file) {
    LineReader lines(std::move(file), LongLines::skip);
    while (const std::optional<std::string_view> line = lines.next()) {
        if (const auto exchange = exchange_in(*line); exchange && !exchange->reply.empty()) return true;
    }
    return false;
}

class Transcriber {
public:
    explicit Transcriber(const LogHeader& header) : names_(header.setup.content->names()), writer_(header, labels_) {}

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
        if (!strangers_.empty()) {
            log_warning({first_stranger_,
                         fmt::format("the log never places {}, so what it says of them is left out",
                                     listed(std::vector(strangers_.begin(), strangers_.end()))),
                         "have the game print its lines from an empty world on"});
        }
        return std::move(scenario_);
    }

private:
    void add_action(const ConsoleLog::Exchange& exchange, std::string_view reply, std::string_view reason) {
        Words words;
        words.split(exchange.request, exchange.where.file, exchange.where.line);
        if (const std::optional<std::string> name = subject_of(words); name && !is_placed(*name)) {
            if (reply == "ok") return note_stranger(exchange.where, *name);
            labels_.intern(*name);
        }
        const Action action = LineParser(words, names_, labels_).action();
        if (places(action.verb) && reply == "ok") is_a_site_[action.label] = action.verb == Verb::place;

        const std::string file = std::filesystem::path(exchange.where.file).filename().string();
        const Annotation annotation{.source = {file, exchange.where.line},
                                    .note = reply.empty() ? "no reply" : std::string(reason)};
        scenario_.text += writer_.lines_for({action, std::make_shared<const Annotation>(annotation)});
        ++scenario_.steps;
        if (reply == "ok" || reply == "no") expect(reply == "ok" ? "accepted" : "refused");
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
                note_stranger(where, name);
            } else if (const Label label = *labels_.find(name); is_a_site_[label]) {
                parts[label] += slash == word.size() ? "" : ' ' + known_part(where, word.substr(slash + 1));
            } else if (slash == word.size()) {
                tiles += ' ' + as_word(name);
            }
        }
        expect(tiles);
        for (const auto& [label, is_a_site] : is_a_site_) {
            if (!is_a_site) continue;
            const std::string name = as_word(labels_[label]);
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
        if (count && is_placed(owner) && is_a_site_[*labels_.find(owner)] && names_.slots.find(key))
            return fmt::format("slot {} {} {}", as_word(owner), as_word(key), *count);
        return std::nullopt;
    }

    bool is_placed(std::string_view name) const {
        const std::optional<Label> label = labels_.find(name);
        return label && is_a_site_.contains(*label);
    }

    void note_stranger(const SourceLocation& where, std::string_view name) {
        if (strangers_.empty()) first_stranger_ = where;
        strangers_.emplace(name);
    }

    void expect(std::string_view what) {
        scenario_.text += fmt::format("expect {}\n", what);
        ++scenario_.expectations;
    }

    const Vocabulary& names_;
    Labels labels_;
    ScenarioWriter writer_;
    ConsoleScenario scenario_;
    std::map<Label, bool> is_a_site_;  ///< of all that was placed
    std::set<std::string> strangers_;
    SourceLocation first_stranger_;
};

}  // namespace

bool is_console_log(const std::filesystem::path& path) {
    if (path == "-") return holds_an_exchange(InputFile("-", std::string(peek_standard_input(mebibyte))));
    std::error_code reported_on_reading;
    return is_regular_file(path, reported_on_reading) && holds_an_exchange(InputFile(path));
}

void ConsoleLog::read(InputFile file, std::uint64_t last_line) {
    LineReader lines(std::move(file), LongLines::skip);
    for (std::optional<std::string_view> line; lines.line_number() < last_line && (line = lines.next());) {
        std::optional<Exchange> exchange = exchange_in(*line);
        if (!exchange) continue;
        exchange->where = lines.where();
        add(std::move(*exchange));
    }
}

void ConsoleLog::add(Exchange exchange) {
    const std::vector<std::string_view> words = blank_separated(exchange.request);
    if (words.empty()) return;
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

ConsoleScenario ConsoleLog::scenario(const LogHeader& header) const {
    Transcriber transcriber(header);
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
