#include "replay/viewer/item_tracks.hpp"

#include "base/text.hpp"
#include "properties/state/script_verbs.hpp"

namespace stockade::viewer {

void ItemTracks::record_all(const StateView& state, std::uint64_t step) {
    if (state.listing() == nullptr) return;
    for (const auto& [label, track] : tracks_) record_one(state, label, step, false);
    for (const Label label : state.listing()->things) record_one(state, label, step, false);
    record_one(state, std::nullopt, step, false);
}

void ItemTracks::record(const StateView& state, const Action& action, std::span<const Label> touched,
                        std::uint64_t step) {
    if (state.listing() == nullptr) return;
    for (const Label label : touched) record_one(state, label, step, true);
    record_one(state, std::nullopt, step, false);
    const std::optional<ScriptAction> script = as_script_action(action.custom);
    if (!script || script->verb != ScriptVerb::spawn) return;
    if (const auto made = tracks_.find(script->new_label()); made != tracks_.end())
        made->second.type = script->operands[1].text;
}

/// A step that names an item is kept even if it changes nothing that is listed, as taking it does not.
void ItemTracks::record_one(const StateView& state, std::optional<Label> label, std::uint64_t step, bool is_named) {
    const Listing& listing = *state.listing();
    Json values = Json::array();
    for (const ListedValue& value : listing.values_of(label))
        values.push_back(printable(value.key() + " = " + value.value_text()));
    const bool is_there =
        label ? listing.has(*label) && !state.structure(*label) && !state.tile(*label) : !values.empty();
    if (!is_there && !tracks_.contains(label)) return;
    if (!is_there) values = nullptr;
    Json& changes = tracks_[label].changes;
    if (changes.empty() || changes.back()["values"] != values || (is_named && is_there))
        changes.push_back({{"step", step}, {"values", std::move(values)}});
}

void ItemTracks::write(Json& json, const Labels& labels) const {
    json["items"] = Json::array();
    for (const auto& [label, track] : tracks_) {
        json["items"].push_back({{"name", label ? printable(labels[*label]) : ""},
                                 {"type", printable(track.type)},
                                 {"changes", track.changes}});
    }
}

}  // namespace stockade::viewer
