// A client's menus, which are never drawn. A mod's menu is made from the mod's own layout files, and runs its scripts.
// Any other is a null on which no failure is judged.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engines/dayz/stand_in/game_config.hpp"

namespace stockade::dayz {

class StandIn;

/// The reason for each taint that comes from a client's screen.
constexpr std::string_view undrawn_menu = "a menu, which the stand-in does not draw";

constexpr std::size_t widgets_max = 100'000;

struct Widget {
    Value object;
    Name name{};
    std::optional<std::size_t> parent;
    std::vector<std::size_t> children;
    Value text;
    Value handler = Value::of(enforce::Handle::null);
    Value user_data = Value::of(enforce::Handle::null);
    Value item = Value::of(enforce::Handle::null);  ///< that it shows a preview of
    Value user_id;
    Value is_visible;
    Value is_enabled;
    Value is_checked;
};

struct Screen {
    std::vector<Widget> widgets;       ///< deleted ones too
    std::vector<Value> menus;          ///< that are open, with the foremost last
    std::vector<Value> of_the_engine;  ///< the menus that it has made, and so owns
    std::vector<Value> closing;        ///< menus that are deleted at the end of the frame

    const Widget* parent_of(const Widget& child) const { return child.parent ? &widgets[*child.parent] : nullptr; }
};

// widget_natives.cpp
void bind_widgets(StandIn& world);
/// Null unless the value is a widget that is still there.
Widget* widget_of(StandIn& world, const Value& value);
/// A widget and all that is in it, each before its children.
std::vector<std::size_t> widgets_under(StandIn& world, const Value& root);
void delete_widget(StandIn& world, const Value& widget);

// menus.cpp
void bind_menus(StandIn& world);
void end_frame_of_menus(StandIn& world, std::optional<float> seconds);
/// As a player must, in order to do anything in the world.
void leave_menus(StandIn& world);

/// A widget of the foremost menu that a player can click or type in.
struct Control {
    std::string name;  ///< the second of one name is NAME/2
    Value widget;
    bool takes_text = false;
};
std::vector<Control> controls_of(StandIn& world);
void click(StandIn& world, const Control& control);
/// In place of what it holds, a character at a time.
void type_into(StandIn& world, const Control& control, std::string_view text);

}  // namespace stockade::dayz
