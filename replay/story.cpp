#include "replay/story.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/listed.hpp"
#include "base/text.hpp"
#include "replay/scenario/scenario_writer.hpp"

namespace stockade {
namespace {

std::string describe_part_event(const Event& event, const StructureType& type) {
    const PartSpec& part = type.spec_of(event.part);
    switch (event.kind) {
        case EventKind::sheltered: return fmt::format("became a {}", type[event.part].shelter);
        case EventKind::part_built: return part.name + " built";
        case EventKind::part_dismantled: return part.name + " dismantled";
        case EventKind::part_destroyed: return part.name + " destroyed";
        case EventKind::part_fell: return part.name + " fell";
        case EventKind::gate_spared: return part.name + " spared, since a frame stands";
        default: return "script error on " + part.name;
    }
}

std::string describe_item_event(const Event& event, const Vocabulary& names) {
    const std::string items = fmt::format("{} {}", event.count, names.items[event.item]);
    switch (event.kind) {
        case EventKind::attached: return items + " attached";
        case EventKind::built_in:
        case EventKind::repaired_in: return items + " used";
        case EventKind::lost: return items + " lost";
        case EventKind::refunded: return items + " refunded";
        default: return items + " dropped";
    }
}

std::string describe_collapse(const World& world, const Labels& labels) {
    std::vector<std::string> fallen;
    for (const Tile& tile : world.grid().removed().subspan(1)) fallen.push_back(labels[tile.label]);
    return fallen.empty() ? "removed" : "removed, and " + listed(fallen) + " fell";
}

/// Empty for an event that tells a reader nothing.
std::string describe(const Event& event, const World& world, const Labels& labels) {
    const Vocabulary& names = world.content().names();
    const auto type = [&]() -> const StructureType& { return world.content()[event.type]; };
    const auto player = index_of(event.player) + 1;
    switch (event.kind) {
        case EventKind::placed: return "an empty site";
        case EventKind::condemned: return "being deleted";
        case EventKind::gone: return "gone";
        case EventKind::worked:
        case EventKind::zone_raided: return {};
        case EventKind::work_failed:
            return fmt::format("player {}'s {} refused: {}", player, name_of(event.verb), name_of(event.verdict));
        case EventKind::sheltered:
        case EventKind::part_built:
        case EventKind::part_dismantled:
        case EventKind::part_destroyed:
        case EventKind::part_fell:
        case EventKind::gate_spared:
        case EventKind::script_failed: return describe_part_event(event, type());
        case EventKind::attached:
        case EventKind::dropped:
        case EventKind::built_in:
        case EventKind::repaired_in:
        case EventKind::lost:
        case EventKind::refunded:
        case EventKind::kit_dropped: return describe_item_event(event, names);
        case EventKind::zone_changed:
            return fmt::format("zone {} at {}", type().spec->zones[index_of(event.zone)].name,
                               format_thousandths(event.health));
        case EventKind::gate_opened: return "gate opened";
        case EventKind::gate_closed: return "gate closed";
        case EventKind::gate_locked: return "gate locked";
        case EventKind::wire_mounted: return fmt::format("{} mounted", names.slots[type()[event.slot].name]);
        case EventKind::wire_unmounted: return fmt::format("{} unmounted", names.slots[type()[event.slot].name]);
        case EventKind::tile_placed: return "placed";
        case EventKind::tile_hit: return "health " + format_thousandths(world.grid().find(event.label)->health);
        case EventKind::tiles_removed: return describe_collapse(world, labels);
        case EventKind::saved: return "saved";
        case EventKind::loaded:
            return fmt::format("loaded {} and {}", counted(world.structures().all().size(), "structure"),
                               counted(world.grid().size(), "tile"));
        case EventKind::client_joined: return fmt::format("client {} joined", index_of(event.client) + 1);
        case EventKind::client_settled: return fmt::format("client {} is up to date", index_of(event.client) + 1);
    }
    return {};
}

/// A zone that goes to 0 with its part is no news.
bool goes_without_saying(const Event& event, const Event* previous) {
    return event.kind == EventKind::zone_changed && event.health == 0 && previous != nullptr &&
           removes_part(previous->kind);
}

}  // namespace

std::vector<std::string> describe_changes(const World& world, const Labels& labels, std::optional<Label> subject) {
    std::vector<std::string> phrases;
    const Event* previous = nullptr;
    for (const Event& event : world.events()) {
        std::string phrase =
            goes_without_saying(event, std::exchange(previous, &event)) ? "" : describe(event, world, labels);
        if (phrase.empty()) continue;
        if (has_label(event.kind) && event.label != subject) {
            phrase.insert(0, labels[event.label] + ": ");
            subject = event.label;
        }
        phrases.push_back(std::move(phrase));
    }
    return phrases;
}

std::string violation_text(const Violation& violation, const Labels& labels) {
    const Finding& finding = violation.finding;
    const std::string who = violation.label && !finding.type.empty()
                                ? fmt::format("{} ({}): ", labels[*violation.label], finding.type)
                                : "";
    const std::string where = finding.where.file.empty() ? "" : to_string(finding.where) + ": ";
    std::string text =
        fmt::format("       ! {} at step {}: {}\n", finding.id, violation.step, printable(who + finding.message));
    for (const StackFrame& frame : finding.stack) {
        text += printable(fmt::format("         in {}, {}", frame.function, to_string(frame.where))) + '\n';
    }
    if (!finding.fix.empty()) text += fmt::format("         fix: {}\n", printable(where + finding.fix));
    return text + engine_output_text(finding, 9);
}

std::string failure_text(const FailedExpectation& failure) {
    return fmt::format("       ! {}\n", printable(to_string(failure.expectation.where) + ": " + failure.message));
}

std::string engine_output_text(const Finding& finding, std::size_t indent) {
    constexpr std::size_t lines_shown = 12;
    std::vector<std::string> lines;
    for (const auto piece : std::views::split(finding.engine_output, '\n')) {
        std::string line(piece.begin(), piece.end());
        std::erase(line, '\r');
        std::ranges::replace(line, '\t', ' ');
        if (!line.empty()) lines.push_back(printable(line));
    }
    if (lines.empty()) return {};
    const std::string margin(indent, ' ');
    std::string text = margin + "the engine's last output:\n";
    for (const std::string& line : std::span(lines).last(std::min(lines.size(), lines_shown)))
        text += fmt::format("{}  | {}\n", margin, line);
    return text;
}

std::string outcome_text(const Playback& playback, std::string_view where, std::uint64_t refusals) {
    const auto expected =
        std::ranges::count_if(playback.violations(), [&](const Violation& one) { return playback.is_expected(one); });
    std::string text = fmt::format("{}: {} {}, {} refused, {}", playback.passed() ? "passed" : "FAILED",
                                   counted(playback.steps(), "step"), where, refusals,
                                   counted(playback.violations().size(), "violation"));
    if (expected > 0) text += fmt::format(" ({} expected)", expected);
    if (!playback.failed_expectations().empty())
        text += ", " + counted(playback.failed_expectations().size(), "failed expectation");
    if (playback.divergence()) text += fmt::format(", differs from step {}", playback.divergence()->step);
    return text;
}

std::string Storyteller::tell_step(Verdict verdict) {
    const Step& step = replay_.step();
    const auto subject = uses(step.action.verb, field::label) ? std::optional(step.action.label) : std::nullopt;
    const std::vector<std::string> changes = describe_changes(replay_.world(), replay_.labels(), subject);
    std::string outcome = verdict != Verdict::accepted ? fmt::format("refused: {}", name_of(verdict))
                          : changes.empty()            ? "ok"
                                                       : fmt::format("ok: {}", fmt::join(changes, "; "));
    if (step.annotation) outcome += "  # " + annotation_text(*step.annotation);
    const std::string action = action_text(step.action, replay_.world().content(), replay_.labels());
    return fmt::format("{:>5}  {:<40} {}\n", replay_.steps(), action, printable(outcome)) + tell_news();
}

std::string Storyteller::tell_news() {
    std::string news;
    for (const Violation& violation :
         replay_.violations().subspan(std::exchange(violations_told_, replay_.violations().size()))) {
        news += violation_text(violation, replay_.labels());
    }
    const auto failures = replay_.failed_expectations();
    for (const FailedExpectation& failure : failures.subspan(std::exchange(failures_told_, failures.size()))) {
        news += failure_text(failure);
    }
    if (replay_.divergence() && !std::exchange(divergence_told_, true)) {
        news += fmt::format("       ! step {} differs from the recording: {}\n", replay_.divergence()->step,
                            printable(replay_.divergence()->message));
    }
    return news;
}

std::string Storyteller::tell_summary(std::uint64_t refusals) const {
    return fmt::format("{}, hash {:016x}\n",
                       outcome_text(replay_, fmt::format("under {}", name_of(replay_.world().rules())), refusals),
                       replay_.world().hash());
}

}  // namespace stockade
