// A small grid game, seen from the side: reach the flag with as few blocks as you can. It reads moves from its input.
//
//     ghost X Y      whether a block could go there
//     build X Y      place one
//     shoot X Y      hit the one that is there; the second shot breaks it, and all that it held up falls
//     look X Y       what holds it up
#include <iostream>
#include <sstream>
#include <string>

#include <stockade/world.hpp>

namespace api = stockade::api;

namespace {

constexpr int width = 8;
constexpr int height = 4;
constexpr int flag_x = 2;
constexpr int flag_y = 2;

// A block fills all 8 octants of its cell, and has all 24 points.
api::ContentOptions content_options() {
    return {.stock = false,
            .tile_types = {{.name = "Block", .occupancy = 0x3FC0, .connectivity = 0xFFFFFF, .health = 100}}};
}

class Game {
public:
    void play(const std::string& move, int x, int y) {
        const api::Tile block{.label = "block" + std::to_string(built_ + 1), .type = "Block", .x = x, .y = y};
        const std::vector<api::Tile> there = world_.state().tiles_in(x, y, 0);
        if (move == "ghost") {
            const api::Verdict verdict = world_.state().can_place(block);
            std::cout << (verdict.accepted() ? "green" : "red: " + verdict.reason) << '\n';
        } else if (move == "build") {
            const api::Verdict verdict = world_.place(block);
            built_ += verdict.accepted() ? 1 : 0;
            present(verdict);
        } else if (move != "shoot" && move != "look") {
            std::cout << "the moves are ghost, build, shoot and look\n";
        } else if (there.empty()) {
            std::cout << "nothing is there\n";
        } else if (move == "shoot") {
            present(world_.hit(there[0].label, 50));
        } else {
            look_at(there[0].label);
        }
    }

    void draw() const {
        for (int y = height - 1; y >= 0; --y) {
            for (int x = 0; x < width; ++x)
                std::cout << (is_filled(x, y) ? '#' : x == flag_x && y == flag_y ? 'F' : '.');
            std::cout << '\n';
        }
    }

    bool is_won() const { return is_filled(flag_x, flag_y); }
    int built() const { return built_; }

private:
    bool is_filled(int x, int y) const { return !world_.state().tiles_in(x, y, 0).empty(); }

    void present(const api::Verdict& verdict) const {
        if (!verdict.accepted()) std::cout << "refused: " << verdict.reason << '\n';
        for (const api::Cue& cue : world_.cues()) std::cout << cue.kind << ' ' << cue.label << '\n';
        draw();
    }

    void look_at(const std::string& label) const {
        std::cout << label << " touches" << (world_.state().is_grounded(label) ? " the ground" : "");
        for (const api::Tile& neighbour : world_.state().neighbours(label)) std::cout << ' ' << neighbour.label;
        std::cout << '\n';
    }

    api::World world_{api::Content(content_options())};
    int built_ = 0;
};

}  // namespace

int main() try {
    Game game;
    game.draw();
    for (std::string line; !game.is_won() && std::getline(std::cin, line);) {
        std::string move;
        int x = 0;
        int y = 0;
        if (std::istringstream(line) >> move >> x >> y) {
            game.play(move, x, y);
        } else {
            std::cout << "write a move and a cell, like: build 2 0\n";
        }
    }
    if (game.is_won()) std::cout << "You reached the flag with " << game.built() << " blocks.\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
