// Opening and closing menus, and what a player does in one.
#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "enforce/vm/library.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {
namespace {

constexpr float seconds_of_a_click = 0.1F;

/// The games of tests have few of a menu's methods, and a handler is any object, so these are called by name.
Value tell(StandIn& world, const Value& object, std::string_view method, std::initializer_list<Value> arguments = {}) {
    return world.machine.send(object, world.name(method), arguments);
}

Value root_of(StandIn& world, const Value& menu) { return world.get_field(menu, "layoutRoot"); }

Value foremost_menu(StandIn& world) {
    std::vector<Value>& menus = world.state.screen.menus;
    std::erase_if(menus, [&](const Value& each) { return world.machine.heap.find(each) == nullptr; });
    return menus.empty() ? Value::of(Handle::null) : menus.back();
}

bool is_open(StandIn& world, const Value& menu) {
    return std::ranges::count(world.state.screen.menus, menu.first, &Value::first) > 0;
}

Value set_up(StandIn& world, const Value& menu, Taint undrawn) {
    const Object* const object = world.machine.heap.find(menu);
    if (object == nullptr || !is_declared_by_a_mod(*object->type)) return {Kind::object, undrawn};
    world.machine.lifetimes.pin(menu);
    if (widget_of(world, root_of(world, menu)) == nullptr)
        world.set_field(menu, "layoutRoot", tell(world, menu, "Init"));
    // With no widgets, it would only fail on them.
    return widget_of(world, root_of(world, menu)) != nullptr ? menu : Value{Kind::object, undrawn};
}

Value create_menu(StandIn& world, const Value& id, Taint undrawn) {
    const std::size_t earlier = world.machine.failures.size();
    const Value menu = tell(world, world.state.mission, "CreateScriptedMenu", {id});
    for (Failure& each : std::span(world.machine.failures).subspan(earlier)) {
        if (!each.stack.empty() && !each.stack.front().is_in_a_mod()) each.taint = undrawn;
    }
    world.state.screen.of_the_engine.push_back(menu);
    return set_up(world, menu, undrawn);
}

Value show(StandIn& world, const Value& menu) {
    if (menu.handle() == Handle::null || is_open(world, menu)) return menu;
    world.state.screen.menus.push_back(menu);
    tell(world, root_of(world, menu), "Show", {Value::of(true)});
    tell(world, menu, "OnShow");
    return menu;
}

void hide(StandIn& world, const Value& menu) {
    const auto is_it = [&](const Value& each) { return each.first == menu.first; };
    if (std::erase_if(world.state.screen.menus, is_it) > 0) tell(world, menu, "OnHide");
}

/// An event goes to each handler on the way up, and then to the menu, until one takes it.
void send_event(StandIn& world, std::string_view event, std::initializer_list<Value> arguments) {
    std::vector<Value> takers;
    const Screen& screen = world.state.screen;
    for (const Widget* at = widget_of(world, *arguments.begin()); at != nullptr; at = screen.parent_of(*at)) {
        takers.push_back(at->handler);
    }
    if (!takers.empty()) takers.push_back(foremost_menu(world));
    for (const Value& taker : takers) {
        if (widget_of(world, *arguments.begin()) == nullptr) return;
        if (world.machine.is_true(world.machine.taints.rely_on(tell(world, taker, event, arguments)))) return;
    }
}

bool can_be_used(const Screen& screen, const Widget& widget) {
    for (const Widget* at = &widget; at != nullptr; at = screen.parent_of(*at)) {
        for (const Value& flag : {at->is_visible, at->is_enabled}) {
            if (flag.first == 0 || enforce::Taints::is_guess(flag.taint)) return false;
        }
    }
    return true;
}

}  // namespace

void bind_menus(StandIn& world) {
    Machine& machine = world.machine;
    const Taint undrawn = machine.taints.if_used(std::string(undrawn_menu));
    const auto on_a_client = [&](const char* name, auto act) {
        machine.bind(name, [&world, undrawn, act](Call& call) {
            const Value menu = world.is_a_client() ? act(call) : Value::of(Handle::null);
            return menu.handle() == Handle::null ? menu.tainted(undrawn) : menu;
        });
    };
    for (const char* name : {"UIManager.EnterScriptedMenu", "UIMenuPanel.EnterScriptedMenu"})
        on_a_client(name, [&world, undrawn](Call& call) { return show(world, create_menu(world, call[0], undrawn)); });
    on_a_client("UIManager.CreateScriptedMenu",
                [&world, undrawn](Call& call) { return create_menu(world, call[0], undrawn); });
    on_a_client("UIManager.ShowScriptedMenu",
                [&world, undrawn](Call& call) { return show(world, set_up(world, call[0], undrawn)); });
    on_a_client("UIManager.GetMenu", [&](Call&) { return foremost_menu(world); });
    on_a_client("UIMenuPanel.GetParentMenu", [&](Call& call) {
        const std::vector<Value>& menus = world.state.screen.menus;
        const auto own = std::ranges::find(menus, call.self().first, &Value::first);
        return own == menus.end() || own == menus.begin() ? Value::of(Handle::null) : *std::prev(own);
    });
    machine.bind("UIMenuPanel.IsVisible", [&](Call& call) { return Value::of(is_open(world, call.self())); });
    machine.bind("UIManager.HideScriptedMenu", [&](Call& call) {
        hide(world, call[0]);
        return Value();
    });
    machine.bind("UIMenuPanel.Close", [&](Call& call) {
        world.state.screen.closing.push_back(call.self());
        return Value();
    });
}

void end_frame_of_menus(StandIn& world, std::optional<float> seconds) {
    if (seconds && world.state.screen.closing.empty())
        tell(world, foremost_menu(world), "Update", {Value::of(*seconds)});
    for (const Value& menu : std::exchange(world.state.screen.closing, {})) {
        hide(world, menu);
        const Value root = root_of(world, menu);
        if (Object* const object = world.machine.heap.find(menu)) world.machine.destroy(*object);
        delete_widget(world, root);
    }
}

// One that a script has made may be meant to be shown again, so it is only hidden.
void leave_menus(StandIn& world) {
    Screen& screen = world.state.screen;
    const std::vector<Value> open(screen.menus.rbegin(), screen.menus.rend());
    for (const Value& menu : open) {
        hide(world, menu);
        if (std::ranges::count(screen.of_the_engine, menu.first, &Value::first) > 0) screen.closing.push_back(menu);
    }
    end_frame_of_menus(world, std::nullopt);
}

std::vector<Control> controls_of(StandIn& world) {
    std::vector<Control> controls;
    std::map<Name, std::size_t> counts;
    const Screen& screen = world.state.screen;
    for (const std::size_t position : widgets_under(world, root_of(world, foremost_menu(world)))) {
        const Widget& each = screen.widgets[position];
        const Object* const object = world.machine.heap.find(each.object);
        if (object == nullptr) continue;
        const std::string_view kind = object->type->name;
        const bool takes_text = kind.ends_with("EditBoxWidget");
        const bool has_a_handler = world.machine.heap.find(each.handler) != nullptr;
        if ((!takes_text && !has_a_handler && kind != "ButtonWidget" && kind != "CheckBoxWidget") ||
            !can_be_used(screen, each))
            continue;
        const std::string name(world.program.names[each.name]);
        const std::size_t count = ++counts[each.name];
        controls.push_back({count == 1 ? name : fmt::format("{}/{}", name, count), each.object, takes_text});
    }
    return controls;
}

void click(StandIn& world, const Control& control) {
    STOCKADE_ASSERT(widget_of(world, control.widget) != nullptr);
    const Value zero = Value::of(0);
    const std::string kind = world.machine.heap.find(control.widget)->type->name;
    for (const char* event : {"OnMouseEnter", "OnMouseButtonDown", "OnMouseButtonUp"})
        send_event(world, event, {control.widget, zero, zero, zero});
    if (Widget* const box = kind == "CheckBoxWidget" ? widget_of(world, control.widget) : nullptr) {
        box->is_checked = Value::of(box->is_checked.first == 0);
        send_event(world, "OnChange", {control.widget, zero, zero, Value::of(true)});
    }
    if (control.takes_text || kind == "ButtonWidget" || kind == "CheckBoxWidget")
        send_event(world, "OnClick", {control.widget, zero, zero, zero});
    send_event(world, "OnMouseLeave", {control.widget, root_of(world, foremost_menu(world)), zero, zero});
    end_frame_of_menus(world, seconds_of_a_click);
}

void type_into(StandIn& world, const Control& control, std::string_view text) {
    STOCKADE_ASSERT(control.takes_text && widget_of(world, control.widget) != nullptr);
    const Value zero = Value::of(0);
    const auto change_to = [&](const std::string& changed) {
        widget_of(world, control.widget)->text = world.machine.string(changed);
        send_event(world, "OnChange", {control.widget, zero, zero, Value::of(false)});
    };
    if (!world.machine.text(widget_of(world, control.widget)->text).empty()) change_to("");
    for (const char each : text) {
        send_event(world, "OnKeyPress", {control.widget, zero, zero, Value::of(std::int32_t{each})});
        // Scripts may rewrite the box, as one that hides a code does.
        if (const Widget* const box = widget_of(world, control.widget))
            change_to(std::string(world.machine.text(box->text)) + each);
    }
    end_frame_of_menus(world, seconds_of_a_click);
}

}  // namespace stockade::dayz
