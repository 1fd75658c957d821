#include "replay/scenario/line_parser.hpp"

#include <array>

#include <fmt/core.h>

#include "base/text.hpp"
#include "replay/log.hpp"

namespace stockade {
namespace {

constexpr std::array<std::string_view, verb_count> action_forms = {
    "place LABEL TYPE [health=N]",
    "fold LABEL [by=PLAYER]",
    "attach LABEL SLOT [COUNT] [ruined] [code=N] [by=PLAYER]",
    "detach LABEL SLOT",
    "build LABEL PART [TOOL] [by=PLAYER]",
    "dismantle LABEL PART [TOOL] [by=PLAYER]",
    "destroy LABEL PART TOOL [by=PLAYER]",
    "repair LABEL PART TOOL [by=PLAYER]",
    "damage LABEL ZONE HIT_POINTS",
    "open LABEL",
    "close LABEL",
    "unlock LABEL CODE",
    "mount LABEL SLOT [by=PLAYER]",
    "unmount LABEL SLOT",
    "obstacle LABEL PART",
    "clear LABEL PART",
    "enter LABEL PART [by=PLAYER]",
    "stand [crouched|prone] [outside] [height=METRES] [by=PLAYER]",
    "hold TOOL [health=N] [by=PLAYER]",
    "cancel [by=PLAYER]",
    "wait MILLISECONDS",
    "save",
    "restart",
    "crash",
    "tile LABEL TYPE X Y Z [rot=DEGREES] [by=PLAYER]",
    "hit LABEL HIT_POINTS [by=PLAYER]",
    "remove LABEL [by=PLAYER]",
    "connect CLIENT",
    "disconnect CLIENT",
    "delay CLIENT MILLISECONDS [packet=N]",
    "drop CLIENT [packet=N]",
    "duplicate CLIENT [packet=N]",
    "reorder CLIENT [packet=N]",
    "use LABEL [TOOL] [action=N] [by=PLAYER]",
    "do NAME WORD... [by=PLAYER]",
};

struct ExpectationForm {
    std::string_view keyword;
    Expectation::Kind kind;
    std::string_view usage;
};

constexpr std::array<ExpectationForm, 13> expectation_forms = {{
    {"accepted", Expectation::Kind::verdict, "expect accepted"},
    {"refused", Expectation::Kind::verdict, "expect refused [REASON]"},
    {"built", Expectation::Kind::built, "expect built LABEL PART..."},
    {"sync", Expectation::Kind::sync, "expect sync LABEL WORD WORD WORD"},
    {"gate", Expectation::Kind::gate, "expect gate LABEL none|partial|full"},
    {"slot", Expectation::Kind::slot, "expect slot LABEL SLOT COUNT"},
    {"health", Expectation::Kind::health, "expect health LABEL ZONE HIT_POINTS"},
    {"ground", Expectation::Kind::ground, "expect ground ITEM COUNT"},
    {"gone", Expectation::Kind::gone, "expect gone LABEL"},
    {"tiles", Expectation::Kind::tiles, "expect tiles LABEL..."},
    {"violation", Expectation::Kind::violation, "expect violation INVARIANT"},
    {"value", Expectation::Kind::value, "expect value LABEL NAME VALUE [client=N]"},
    {"no-error", Expectation::Kind::no_error, "expect no-error CLASS.METHOD"},
}};

template <class Name>
std::vector<std::string> keywords(std::size_t first, std::size_t end, Name name) {
    std::vector<std::string> words;
    for (std::size_t index = first; index < end; ++index) words.emplace_back(name(index));
    return words;
}

/// The verbs in order, and then the other words that start a line, for suggestions.
const std::vector<std::string>& first_words() {
    static const std::vector<std::string> words = [] {
        std::vector<std::string> all = keywords(0, verb_count, [](std::size_t verb) { return verbs[verb].name; });
        for (const ScriptVerbForm& form : script_verbs) all.emplace_back(form.name);
        all.insert(all.end(), {"begin", "expect", "rules", "content", "set", "terrain"});
        return all;
    }();
    return words;
}

}  // namespace

Dialect dialect_of(const LogHeader& header) {
    if (header.needs == Needs::game) return Dialect::scripts;
    return header.needs == Needs::nothing && header.mods.engine_types.empty() ? Dialect::core : Dialect::engine;
}

Label LineParser::known_label() {
    const Words::Word& word = words_.take("label");
    if (const std::optional<Label> label = labels_.find(word.text)) return *label;
    std::vector<std::string> known;
    for (const auto& [label, name] : labels_.named()) known.push_back(name);
    const std::optional<std::string> near = closest_name(word.text, known);
    words_.fail(word, fmt::format("no earlier `place` or `tile` names the label \"{}\"", word.text),
                near ? fmt::format("did you mean \"{}\"? Labels are case-sensitive", *near) : "place it first");
}

Label LineParser::new_label(const Words::Word& word) {
    try {
        return labels_.intern(word.text);
    } catch (const InputError& error) {
        words_.fail(word, error.diagnostic().cause, error.diagnostic().fix);
    }
}

void LineParser::label_directive() {
    words_.set_usage("label NAME NUMBER");
    const Words::Word name = words_.take("name");
    const auto label = id_at<Label>(number("number", 0, label_limit - 1));
    words_.finish();
    if (!labels_.bind(label, name.text))
        words_.fail(name, "this name or this number is already in use", "choose another");
}

std::int64_t LineParser::number(std::string_view what, std::int64_t least, std::int64_t most) {
    return words_.whole_number(words_.take(what), least, most);
}

Action LineParser::action() {
    Action action;
    words_.set_usage("begin build|dismantle|destroy|repair|fold|mount ...");
    action.begun = words_.take_if("begin");
    const std::size_t verb = words_.take_keyword("action", first_words());
    if (verb >= verb_count && !action.begun) {
        if (verb < verb_count + script_verbs.size()) return script_action(id_at<ScriptVerb>(verb - verb_count));
        words_.fail({}, fmt::format("`{}` is not an action", first_words()[verb]), "it belongs in a scenario's file");
    }
    if (action.begun && (verb >= verb_count || !uses(id_at<Verb>(verb), field::begun))) {
        words_.fail({}, fmt::format("`{}` cannot be begun", first_words()[verb]),
                    "only build, dismantle, destroy, repair, fold and mount take time");
    }
    action.verb = id_at<Verb>(verb);
    words_.set_usage(action_forms[verb]);
    if (std::optional<Action> on_an_attachment = script_form_on_an_attachment(action.verb))
        return std::move(*on_an_attachment);
    const Words::Word placed = places(action.verb) ? words_.take("label") : Words::Word{};
    if (uses(action.verb, field::label) && !places(action.verb)) action.label = known_label();
    if (std::optional<Action> for_scripts = script_form_of(action)) return std::move(*for_scripts);
    if (action.verb == Verb::custom) action.custom = custom_verb();
    read_names(action);
    read_options(action);
    read_numbers(action);
    words_.finish();
    // Last, so that a line with a mistake names no label.
    if (places(action.verb)) action.label = new_label(placed);
    return action;
}

CustomVerb LineParser::custom_verb() {
    const auto take_word = [&](std::string_view what) -> const Words::Word& {
        const Words::Word& word = words_.take(what);
        if (word.text.empty()) words_.fail(word, "this word is empty", "write something between its quotes");
        return word;
    };
    CustomVerb verb{take_word("name").text};
    while (!words_.at_end()) {
        const Words::Word& word = take_word("word");
        if (verb.operands.size() == operands_max)
            words_.fail(word, fmt::format("an action has at most {} words", operands_max), "split it into several");
        verb.operands.push_back(operand_of(word));
    }
    return verb;
}

Operand LineParser::operand_of(const Words::Word& word) const {
    const std::size_t end =
        labels_.find(word.text) ? word.text.size() : std::min(word.text.find('/'), word.text.size());
    const std::optional<Label> label = labels_.find(word.text.substr(0, end));
    return label ? label_operand(*label, word.text.substr(end)) : word_operand(word.text);
}

PlayerIndex LineParser::player() {
    const std::optional<Words::Word> word = words_.take_option("by");
    return id_at<PlayerIndex>(word ? words_.whole_number(*word, 1, player_limit) - 1 : 0);
}

void LineParser::read_names(Action& action) {
    const Verb verb = action.verb;
    if (uses(verb, field::type)) action.type = words_.take_name(names_.types);
    if (uses(verb, field::tile_type)) action.tile_type = words_.take_name(names_.tile_types);
    if (uses(verb, field::part)) action.part = words_.take_if("?") ? PartName::unknown : words_.take_name(names_.parts);
    if (uses(verb, field::slot)) action.slot = words_.take_if("?") ? SlotName::unknown : words_.take_name(names_.slots);
    if (uses(verb, field::zone)) action.zone = words_.take_if("?") ? ZoneName::unknown : words_.take_name(names_.zones);
    if (needs_tool(verb) || (uses(verb, field::tool) && !words_.at_end())) action.tool = words_.take_name(names_.tools);
}

void LineParser::read_options(Action& action) {
    const auto option = [&](std::uint32_t fields, std::string_view key, std::int64_t least, std::int64_t most) {
        const std::optional<Words::Word> word = uses(action.verb, fields) ? words_.take_option(key) : std::nullopt;
        return word ? std::optional(static_cast<std::int32_t>(words_.whole_number(*word, least, most))) : std::nullopt;
    };
    if (uses(action.verb, field::player)) action.player = player();
    if (dialect_ == Dialect::engine) words_.take_option("by");
    action.health = option(field::health, "health", 0, number_max).value_or(full_health);
    action.packet = option(field::packet | field::choice, action.verb == Verb::use ? "action" : "packet", 1, number_max)
                        .value_or(1) -
                    1;
    action.code = option(field::ruined, "code", 0, number_max).value_or(0);
    action.ruined = uses(action.verb, field::ruined) && words_.take_flag("ruined");
    if (uses(action.verb, field::pose)) read_pose(action.pose);

    if (const auto word = uses(action.verb, field::cell) ? words_.take_option("rot") : std::nullopt) {
        const std::int64_t degrees = words_.whole_number(*word, -number_max);
        if (degrees % 90 != 0 && dialect_ != Dialect::engine)
            words_.fail(*word, "a tile turns by quarters", "write a multiple of 90, as in rot=0 or rot=270");
        action.turn_to(degrees);
    }
}

void LineParser::read_pose(Pose& pose) {
    if (words_.take_flag("prone")) {
        pose.stance = Stance::prone;
    } else if (words_.take_flag("crouched")) {
        pose.stance = Stance::crouched;
    }
    if (words_.take_flag("outside")) pose.side = Side::outside;
    if (const auto height = words_.take_option("height")) {
        pose.height =
            static_cast<std::int32_t>(std::min(words_.thousandths(*height, number_max / 1000 + 1), number_max));
    }
}

void LineParser::read_numbers(Action& action) {
    const Verb verb = action.verb;
    if (uses(verb, field::client)) action.client = id_at<ClientIndex>(number("client", 1, client_limit) - 1);
    if (uses(verb, field::count)) action.amount = words_.at_end() ? 1 : number("count", 1);
    if (uses(verb, field::damage)) action.amount = words_.thousandths(words_.take("damage"));
    if (uses(verb, field::duration)) action.amount = number("time", 0);
    if (verb == Verb::unlock) action.code = static_cast<std::int32_t>(number("code", 0));
    if (!uses(verb, field::cell)) return;
    for (std::int32_t* coordinate : {&action.cell.x, &action.cell.y, &action.cell.z}) {
        *coordinate = static_cast<std::int32_t>(number("coordinate", -number_max - 1));
    }
}

Expectation LineParser::expectation() {
    static const auto kinds =
        keywords(0, expectation_forms.size(), [](std::size_t form) { return expectation_forms[form].keyword; });
    static const auto reasons =
        keywords(1, verdict_count, [](std::size_t reason) { return name_of(id_at<Verdict>(reason)); });

    words_.set_usage(
        "expect accepted|refused|built|sync|gate|slot|health|ground|gone|tiles|violation|value|no-error ...");
    const ExpectationForm& form = expectation_forms[words_.take_keyword("expectation", kinds)];
    words_.set_usage(form.usage);
    Expectation expectation{.kind = form.kind, .where = words_.where(), .text = std::string(words_.text())};
    expectation.takes_any_refusal = form.keyword == "refused" && words_.at_end();
    if (form.keyword == "refused" && !words_.at_end())
        expectation.verdict = id_at<Verdict>(words_.take_keyword("reason", reasons) + 1);
    read_expected_values(expectation);
    words_.finish();
    return expectation;
}

void LineParser::read_expected_values(Expectation& expectation) {
    static const auto gates = keywords(0, 3, [](std::size_t gate) { return name_of(id_at<GateState>(gate)); });
    using Kind = Expectation::Kind;
    switch (expectation.kind) {
        case Kind::verdict: break;
        case Kind::built:
            expectation.label = known_label();
            while (!words_.at_end()) expectation.parts.push_back(words_.take_name(names_.parts));
            break;
        case Kind::sync:
            expectation.label = known_label();
            for (std::uint32_t& word : expectation.sync.words)
                word = static_cast<std::uint32_t>(number("sync word", 0));
            break;
        case Kind::gate:
            expectation.label = known_label();
            expectation.gate = id_at<GateState>(words_.take_keyword("gate state", gates));
            break;
        case Kind::slot:
            expectation.label = known_label();
            expectation.slot = words_.take_name(names_.slots);
            expectation.count = number("count", 0, total_max);
            break;
        case Kind::health:
            expectation.label = known_label();
            expectation.zone = words_.take_name(names_.zones);
            expectation.count = words_.thousandths(words_.take("health"));
            break;
        case Kind::ground:
            expectation.name =
                dialect_ == Dialect::scripts ? words_.take("item").text : names_.items[words_.take_name(names_.items)];
            expectation.count = number("count", 0, total_max);
            break;
        case Kind::value:
            expectation.label = known_label();
            expectation.name = words_.take("name").text;
            expectation.value = words_.take("value").text;
            if (const auto client = words_.take_option("client"))
                expectation.client = id_at<ClientIndex>(words_.whole_number(*client, 1, client_limit) - 1);
            break;
        case Kind::no_error: expectation.name = words_.take("function").text; break;
        case Kind::gone: expectation.label = known_label(); break;
        case Kind::tiles:
            while (!words_.at_end()) expectation.tiles.push_back(known_label());
            break;
        case Kind::violation: expectation.name = to_lower(words_.take("invariant").text); break;
    }
}

}  // namespace stockade
