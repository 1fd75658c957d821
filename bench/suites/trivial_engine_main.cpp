// The least engine that gives a campaign something to do: it takes a tile in any free place on the ground.
// Given a file, it also copies its requests there, with a blank line after those that came together.
#include <fstream>
#include <iostream>
#include <map>
#include <string>
#include <string_view>

namespace {

class TrivialGame {
public:
    std::string_view answer(std::string_view request) {
        const std::string_view verb = take_word(request);
        if (verb == "hello") return "ok Slab";
        if (verb == "list") return request.empty() ? std::string_view(listing_) : "skip";
        if (verb == "reset") {
            labels_.clear();
            listing_ = "ok";
            return "ok";
        }
        const std::string_view label = take_word(request);
        if (verb == "remove") return remove(label) ? "ok" : "no";
        if (verb != "tile") return "skip";
        const std::string_view place = request.substr(0, request.rfind(' '));
        take_word(request);
        take_word(request);
        if (take_word(request) != "0" || !labels_.emplace(place, label).second) return "no";
        listing_.append(" ").append(label);
        return "ok";
    }

private:
    static std::string_view take_word(std::string_view& text) {
        const std::string_view word = text.substr(0, text.find(' '));
        text.remove_prefix(std::min(word.size() + 1, text.size()));
        return word;
    }

    bool remove(std::string_view label) {
        if (std::erase_if(labels_, [&](const auto& tile) { return tile.second == label; }) == 0) return false;
        listing_ = "ok";
        for (const auto& [place, other] : labels_) listing_.append(" ").append(other);
        return true;
    }

    std::string listing_ = "ok";
    std::map<std::string, std::string> labels_;  ///< by place
};

}  // namespace

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::ofstream copy;
    if (argc > 1) copy.open(argv[1]);
    TrivialGame game;
    std::string replies;
    for (std::string request; std::getline(std::cin, request);) {
        replies.append("=> ").append(game.answer(request)) += '\n';
        const bool ends_a_batch = std::cin.rdbuf()->in_avail() <= 0;
        if (copy.is_open()) copy << request << (ends_a_batch ? "\n\n" : "\n");
        if (!ends_a_batch) continue;
        std::cout << replies << std::flush;
        replies.clear();
    }
}
