#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "core/action.hpp"
#include "core/label_map.hpp"
#include "core/verdict.hpp"
#include "properties/state/listing.hpp"

namespace stockade {

/// What an outside engine is told to call things in one run. It is promised letters and digits, and no name twice,
/// while a log may call a thing anything and use a label again. Where it can, a thing keeps the log's name.
class WireNames {
public:
    /// `labels` has the log's own names, and lasts until the next reset.
    void reset(const Labels& labels);

    /// Null if nothing has been placed under the label.
    const std::string* find(Label label) const { return current_.find(label); }
    /// Names the thing that the action places. The protocol has no way to name a thing that was never placed, nor to
    /// place one twice, so such an action is refused here.
    Verdict admit(const Action& action, const Listing& standing);

    /// Reads the words of a reply to `list`. Returns the first that names nothing of this run, if one does.
    std::optional<std::string_view> read(std::string_view words, Listing& listing, bool is_of_the_server);
    /// Adds one word to a listing, which is then to be sorted. False if it names nothing of this run.
    bool read_word(std::string_view word, Listing& listing, bool is_of_the_server);

private:
    struct TextHash {
        using is_transparent = void;
        std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>{}(text); }
    };

    void give(Label label);
    std::optional<Label> label_called(std::string_view name) const;

    const Labels* labels_ = nullptr;
    LabelMap<std::string> current_;
    /// All but the names from which their label can be read back.
    std::unordered_map<std::string, Label, TextHash, std::equal_to<>> given_;
    bool has_reused_a_label_ = false;
};

}  // namespace stockade
