#include "formats/mod/layout.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace stockade::enforce {
namespace {

/// A word, a brace, or a text in quotes without them. None at the end of the line.
std::optional<std::string_view> take_layout_word(std::string_view& line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (line.empty()) return std::nullopt;
    const bool is_quoted = line.front() == '"';
    const std::size_t end = std::min(is_quoted ? line.find('"', 1) : line.find_first_of(" \t{}\""), line.size());
    const std::string_view word = is_quoted ? line.substr(1, end - 1) : line.substr(0, std::max<std::size_t>(end, 1));
    line.remove_prefix(std::min(is_quoted ? end + 1 : word.size(), line.size()));
    return word;
}

void set_property(LayoutWidget& widget, std::string_view key, std::string_view value) {
    if (key == "text") widget.text = value;
    if (key == "scriptclass") widget.script = value;
    if (key == "userID") widget.user_id = parse_number<std::int32_t>(value).value_or(0);
    if (key == "visible") widget.is_visible = value != "0";
    if (key == "disabled") widget.is_enabled = value == "0";
    if (key == "checked") widget.is_checked = value != "0";
}

class LayoutReader {
public:
    /// False at a brace that closes nothing.
    bool read_line(std::string_view line) {
        std::vector<std::string_view> words;
        while (const std::optional<std::string_view> word = take_layout_word(line)) {
            // One in quotes ends before the rest of the line begins.
            const bool is_a_brace = (*word == "{" || *word == "}") && word->data() + 1 == line.data();
            if (!is_a_brace) {
                words.push_back(*word);
                continue;
            }
            read_words(std::exchange(words, {}));
            if (*word == "}" && blocks_.empty()) return false;
            *word == "}" ? blocks_.pop_back() : open_block();
        }
        read_words(words);
        return true;
    }

    std::vector<LayoutWidget> finish() && {
        return blocks_.empty() ? std::move(widgets_) : std::vector<LayoutWidget>();
    }

private:
    struct Block {
        std::optional<std::size_t> widget;  ///< the nearest
        bool is_its_body = false;           ///< and not its list of children, or its script's parameters
    };

    void read_words(const std::vector<std::string_view>& words) {
        constexpr std::string_view suffix = "Class";
        if (words.empty()) return;
        const std::string_view value = words.size() > 1 ? words[1] : "";
        if (words[0].ends_with("WidgetClass")) {
            widgets_.push_back({std::string(words[0].substr(0, words[0].size() - suffix.size())), std::string(value),
                                blocks_.empty() ? std::nullopt : blocks_.back().widget});
            has_a_new_widget_ = true;
        } else if (!blocks_.empty() && blocks_.back().is_its_body) {
            set_property(widgets_[blocks_.back().widget.value()], words[0], value);
        }
    }

    void open_block() {
        const bool is_a_body = std::exchange(has_a_new_widget_, false);
        const std::optional<std::size_t> outer = blocks_.empty() ? std::nullopt : blocks_.back().widget;
        blocks_.push_back({is_a_body ? widgets_.size() - 1 : outer, is_a_body});
    }

    std::vector<LayoutWidget> widgets_;
    std::vector<Block> blocks_;
    bool has_a_new_widget_ = false;
};

}  // namespace

std::vector<LayoutWidget> parse_layout(std::string_view text) {
    LayoutReader reader;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (!reader.read_line(line)) return {};
    }
    return std::move(reader).finish();
}

}  // namespace stockade::enforce
