#include "engines/roblox/stand_in.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "engines/process/error_output.hpp"

namespace stockade::embedded {
extern const std::string_view roblox_runtime;
}

namespace stockade::roblox {
namespace {

std::vector<std::string> fields_of(std::string_view text, char separator) {
    const std::vector<std::string_view> fields = split(text, separator);
    return {fields.begin(), fields.end()};
}

std::int32_t line_number_in(const std::string& field) { return parse_number<std::int32_t>(field).value_or(0); }

/// A function that has no name goes by its script's.
std::string function_name(const Game::Script& script, const std::string& name) {
    return name.empty() ? script.name : script.name + '.' + name;
}

}  // namespace

void blame_on_stand_in(Finding& finding, const std::string& guess) {
    if (!guess.empty() && !finding.is_excused())
        finding.qualifiers.push_back({Qualifier::Kind::stand_in, "it may come from " + guess, Severity::note, ""});
}

std::unique_ptr<lua::Service> StandIns::borrow() {
    if (const std::scoped_lock lock(mutex_); !spares_.empty()) {
        std::unique_ptr<lua::Service> spare = std::move(spares_.back());
        spares_.pop_back();
        return spare;
    }
    try {
        return std::make_unique<lua::Service>(
            embedded::roblox_runtime,
            fmt::format("local host = (function() {} end)(); host.is_verbose = {}; return host", game_.chunk,
                        spdlog::should_log(spdlog::level::debug)));
    } catch (const lua::ServiceError& error) {
        throw InputError({game_.files.front().string()}, std::string("the game cannot be loaded: ") + error.what(),
                         "give a project with only the scripts and the models that building needs");
    }
}

void StandIns::give_back(std::unique_ptr<lua::Service> stand_in) {
    STOCKADE_ASSERT(stand_in != nullptr);
    const std::scoped_lock lock(mutex_);
    spares_.push_back(std::move(stand_in));
}

const Game::Script& StandIns::script(const std::string& number) const {
    return game_.scripts.at(parse_number<std::size_t>(number).value_or(0) - 1);
}

Answer StandIns::ask(lua::Service& stand_in, const std::vector<std::string>& request) const {
    STOCKADE_ASSERT(!request.empty());
    std::vector<std::string> results = stand_in.ask(request);
    STOCKADE_ASSERT(!results.empty());
    Answer answer{std::move(results.front())};
    for (const std::string& record : results | std::views::drop(1)) take_record(fields_of(record, '\t'), answer);
    return answer;
}

void StandIns::take_record(const std::vector<std::string>& record, Answer& answer) const {
    const std::string& kind = record.at(0);
    if (kind == "print") {
        spdlog::debug("{}", printable(record.at(1)));
    } else if (kind == "name") {
        answer.names.push_back(record.at(1));
    } else if (kind == "reached") {
        for (const std::string& place : fields_of(record.at(1), ' '))
            answer.signals.push_back({.feature = hash_bytes(place), .worth = Signal::some});
    } else if (kind == "local") {
        STOCKADE_ASSERT(!answer.findings.empty());
        answer.findings.back().locals.emplace_back(record.at(1), record.at(2));
    } else if (kind == "work") {
        const auto* const meter = std::ranges::find(meter_names, record.at(1));
        STOCKADE_ASSERT(meter != meter_names.end());
        const Game::Script& owner = script(record.at(2));
        answer.work[{id_at<Meter>(meter - meter_names.begin()), function_name(owner, record.at(4)),
                     owner.is_the_games_own, owner.file, std::max(line_number_in(record.at(3)), 1)}] +=
            parse_number<std::uint64_t>(record.at(5)).value();
    } else if (kind == "syntax") {
        const Game::Script& owner = script(record.at(1));
        Finding& finding = answer.findings.emplace_back(Finding{.rule = rule("compile-error"),
                                                                .subject = Subject::file(owner.name),
                                                                .where = {owner.file, line_number_in(record.at(2))},
                                                                .message = record.at(3),
                                                                .fix = record.at(4)});
        if (finding.fix.empty()) blame_on_stand_in(finding, "our translation of Luau");
    } else if (kind == "broken") {
        blame_on_stand_in(answer.findings.emplace_back(Finding{.rule = rule(record.at(1)),
                                                               .subject = {.cause = record.at(2)},
                                                               .message = record.at(3),
                                                               .fix = record.at(4)}),
                          record.at(5));
    } else {
        answer.findings.push_back(script_error(record));
    }
}

/// From its kind, message and guess, and then each frame's script, line and function.
Finding StandIns::script_error(const std::vector<std::string>& record) const {
    STOCKADE_ASSERT((record[0] == "error" || record[0] == "altered") && record.size() % 3 == 0);
    Finding finding{
        .rule = rule("no-script-error"), .message = record.at(1), .fix = "mend this line, or what leads to it"};
    for (std::size_t at = 3; at < record.size(); at += 3) {
        const Game::Script& owner = script(record[at]);
        finding.stack.push_back({function_name(owner, record[at + 2]), {owner.file, line_number_in(record[at + 1])}});
    }
    if (!finding.stack.empty()) {
        finding.subject = {.kind = Subject::Kind::function, .name = finding.stack.front().function};
        finding.where = finding.stack.front().where;
    }
    // A handler has no name, so its errors are told apart by their words. Those in quotes may be any piece's name.
    finding.subject.cause = signature_of(finding.message.substr(0, finding.message.find('"')));
    if (record[0] == "altered") {
        finding.subject.cause += " at an altered request";
        finding.qualifiers.push_back({.text = "only an altered client sends this request", .at_most = Severity::note});
    } else {
        blame_on_stand_in(finding, record.at(2));
    }
    return finding;
}

Coverage StandIns::coverage() {
    // A game that was never played still has lines to report.
    give_back(borrow());
    const std::scoped_lock lock(mutex_);
    Coverage coverage;
    for (const std::unique_ptr<lua::Service>& stand_in : spares_) {
        for (const std::string& line : fields_of(ask(*stand_in, {"coverage"}).reply, '\n')) {
            const std::vector<std::string> mark = fields_of(line, '\t');
            const Game::Script& owner = script(mark.at(0));
            if (!owner.is_the_games_own) continue;
            Coverage::File& file = coverage.files[owner.file];
            const std::int32_t number = line_number_in(mark.at(1));
            (mark.size() > 3 ? file.methods[{number, owner.name + '.' + mark[3]}] : file.lines[number]) |=
                mark.at(2) == "1";
        }
    }
    return coverage;
}

}  // namespace stockade::roblox
