// A small game of your own: blocks stand on the ground or on one another, and can be painted.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include <stockade/game.hpp>

enum class Bug {
    none,
    short_collapse,  ///< only the block just above a removed one falls
    magic_colour,    ///< one colour of 16 million fails, which blind play will not hit
};

template <Bug Planted>
class Towers : public stockade::api::Game {
public:
    using Action = stockade::api::Action;
    using Reply = stockade::api::Reply;

    std::vector<std::string> types() const override { return {"Block"}; }
    std::string describe() const override { return "x=0..15 y=0..15 z=0..15 do:paint=label,0..16777215"; }

    void reset() override { blocks_.clear(); }

    Reply apply(const Action& action) override {
        if (action.verb == "tile") return place({action.label, action.x, action.y, action.z});
        if (action.verb == "remove") return remove(action.label);
        if (action.verb == "do" && action.type == "paint") return paint(action.words[0], std::stoi(action.words[1]));
        return Reply::skip();
    }

    std::vector<std::string> list() const override {
        std::vector<std::string> words;
        words.reserve(blocks_.size());
        for (const Block& block : blocks_) words.push_back(block.label);
        return words;
    }

private:
    static constexpr int side = 16;

    struct Block {
        std::string label;
        int x = 0;
        int y = 0;
        int z = 0;
        int colour = 0;
    };

    bool is_taken(int x, int y, int z) const {
        return std::ranges::any_of(blocks_,
                                   [&](const Block& each) { return each.x == x && each.y == y && each.z == z; });
    }

    Reply place(Block block) {
        const auto [least, most] = std::minmax({block.x, block.y, block.z});
        if (least < 0 || most >= side) return Reply::no("outside");
        if (is_taken(block.x, block.y, block.z)) return Reply::no("taken");
        if (block.y > 0 && !is_taken(block.x, block.y - 1, block.z)) return Reply::no("unsupported");
        blocks_.push_back(std::move(block));
        return Reply::ok();
    }

    Reply remove(const std::string& label) {
        const auto found = std::ranges::find(blocks_, label, &Block::label);
        if (found == blocks_.end()) return Reply::no("gone");
        const int top = Planted == Bug::short_collapse ? found->y + 1 : side;
        std::erase_if(blocks_, [&, x = found->x, y = found->y, z = found->z](const Block& each) {
            return each.x == x && each.z == z && each.y >= y && each.y <= top;
        });
        return Reply::ok();
    }

    Reply paint(const std::string& label, int colour) {
        const auto found = std::ranges::find(blocks_, label, &Block::label);
        if (found == blocks_.end()) return Reply::no("gone");
        if (Planted == Bug::magic_colour && colour == 0xC0FFEE) throw std::logic_error("the colour key is not a paint");
        found->colour = colour;
        return Reply::ok();
    }

    std::vector<Block> blocks_;
};

#ifndef OWN_GAME_BUG
#define OWN_GAME_BUG short_collapse
#endif
using OwnGame = Towers<Bug::OWN_GAME_BUG>;
