#include "engines/process/core_server.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "engines/process/link.hpp"
#include "properties/state/in_names.hpp"
#include "replay/scenario/line_parser.hpp"

namespace stockade {
namespace {

std::string ok_with(const std::vector<std::string>& words) {
    return fmt::format("ok{}{}", words.empty() ? "" : " ", fmt::join(words, " "));
}

}  // namespace

std::string CoreServer::answer(std::string_view request) {
    const auto [word, rest] = split_reply(request);
    if (word == "hello") return rest == "1" ? ok_with(types_) : "error this engine speaks only version 1";
    if (word == "list") return list(rest);
    if (word == "reset") {
        world_.reset();
        labels_ = {};
        return "ok";
    }
    const bool is_an_action =
        word == "begin" || (word != name_of(Verb::custom) && std::ranges::count(verbs, word, &VerbInfo::name) > 0);
    return is_an_action ? act(request) : "skip";
}

std::string CoreServer::act(std::string_view request) {
    static const std::string source = "request";
    Action action;
    try {
        Words words;
        words.split(request, source, 1);
        action = LineParser(words, world_.content().names(), labels_).action();
    } catch (const InputError& error) {
        return "no " + printable(error.diagnostic().cause);
    }
    const Verdict verdict = world_.apply(action);
    return verdict == Verdict::accepted ? "ok" : fmt::format("no {}", name_of(verdict));
}

std::string CoreServer::list(std::string_view client) const {
    if (client.empty()) return ok_with(words_of(listing_of(in_names(world_), world_.content()), labels_));
    const std::size_t index = parse_number<std::size_t>(client).value_or(0) - 1;
    if (index >= client_limit || !world_.network().is_connected(id_at<ClientIndex>(index)))
        return fmt::format("no {}", name_of(Verdict::no_client));
    return ok_with(words_of(seen_by(world_.network()[id_at<ClientIndex>(index)]), labels_));
}

Listing CoreServer::seen_by(const Client& client) const {
    Listing seen;
    for (const auto& [label, channel] : client.channels().entries()) {
        const Replica& replica = channel.received.replica;
        if (replica.kind != Replica::Kind::nothing) seen.things.push_back(label);
        if (replica.kind != Replica::Kind::structure) continue;
        const PlainStructure site{.type = world_.content()[replica.type].spec, .words = channel.rebuilt_from.words};
        for (const std::string& part : site.parts_in_words()) seen.parts.push_back({label, part});
    }
    seen.sort();
    return seen;
}

}  // namespace stockade
