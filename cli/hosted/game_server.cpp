#include "cli/hosted/game_server.hpp"

#include <algorithm>
#include <cstdio>
#include <iostream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/hosted/hosted_engine.hpp"
#include "cli/print.hpp"
#include "engines/process/link.hpp"
#include "formats/words.hpp"

namespace stockade::api {
namespace {

/// None if it has no verb of Stockade's.
std::optional<Action> action_in(Words& words) {
    Action action{.begun = words.take_if("begin")};
    action.verb = words.take("verb").text;
    const auto* const verb = std::ranges::find(verbs, action.verb, &VerbInfo::name);
    if (verb == verbs.end()) return std::nullopt;
    const auto has = [&](std::uint32_t fields) { return (verb->fields & fields) != 0; };
    const auto number = [&](const Words::Word& word) {
        return static_cast<std::int32_t>(words.whole_number(word, -number_max - 1));
    };
    const auto option = [&](std::string_view key, std::int32_t usual) {
        const std::optional<Words::Word> word = words.take_option(key);
        return word ? number(*word) : usual;
    };
    for (const auto& [fields, name] : std::initializer_list<std::pair<std::uint32_t, std::string*>>{
             {field::label, &action.label},
             {field::type | field::tile_type | field::custom, &action.type},
             {field::part, &action.part},
             {field::slot, &action.slot},
             {field::zone, &action.zone},
             {field::tool, &action.tool}}) {
        if (has(fields) && !words.at_end()) *name = words.take("name").text;
    }
    if (has(field::client)) action.client = number(words.take("client"));
    if (has(field::amount)) action.amount = static_cast<double>(words.thousandths(words.take("amount"))) / 1000;
    action.code = action.verb == "unlock" ? number(words.take("code")) : option("code", 0);
    for (std::int32_t* coordinate : {&action.x, &action.y, &action.z})
        *coordinate = has(field::cell) ? number(words.take("coordinate")) : 0;
    action.rotation = option("rot", 0);
    action.player = has(field::player) ? option("by", 1) : 0;
    while (has(field::custom) && !words.at_end()) action.words.push_back(words.take("word").text);
    return action;
}

std::string ok_and(const std::vector<std::string>& words) { return fmt::format("ok {}", fmt::join(words, " ")); }

std::string answer(Game& game, std::string_view request) {
    const auto [word, rest] = split_reply(request);
    if (word == "hello") return ok_and(game.types());
    if (word == "describe") return "ok " + game.describe();
    if (word == "list") {
        const auto words = rest.empty() ? game.list() : game.list_for(parse_number<int>(rest).value_or(0));
        return words ? ok_and(*words) : "skip";
    }
    if (word == "reset") {
        game.reset();
        return "ok";
    }
    static const std::string source = "request";
    Words words;
    words.split(request, source, 1);
    const std::optional<Action> action = action_in(words);
    return action ? line_of(game.apply(*action)) : "skip";
}

}  // namespace

std::string line_of(const Reply& reply) {
    if (reply.kind == Reply::Kind::no) return reply.reason.empty() ? "no" : "no " + reply.reason;
    return reply.kind == Reply::Kind::ok ? "ok" : "skip";
}

void serve(const MakeGame& make) {
    const std::unique_ptr<Game> game = make();
    for (std::string request; std::getline(std::cin, request);) {
        std::string reply;
        try {
            reply = answer(*game, request);
        } catch (...) {
            reply = "error " + text_of_current_exception();
        }
        abort_after_a_sanitizers_report();
        std::ranges::replace(reply, '\n', ' ');
        cli::print_out("{}{}\n", reply_marker, reply);
        if (std::fflush(stdout) != 0) return;
    }
}

}  // namespace stockade::api
