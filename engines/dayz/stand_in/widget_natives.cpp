// Widgets keep what scripts give them, and have no size or place.
#include <algorithm>
#include <array>
#include <memory>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "enforce/vm/library.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"
#include "formats/mod/layout.hpp"

namespace stockade::dayz {
namespace {

using Layout = std::vector<enforce::LayoutWidget>;

Layout layout_at(const enforce::Game& game, std::string_view written) {
    const std::string* const text = game.packed_text(written);
    return text != nullptr ? enforce::parse_layout(*text) : Layout();
}

Value widget_value(StandIn& world, std::optional<std::size_t> position) {
    return position ? world.state.screen.widgets.at(*position).object : Value::of(Handle::null);
}

std::size_t position_of(StandIn& world, const Widget& widget) { return &widget - world.state.screen.widgets.data(); }

void set_parent(StandIn& world, Widget& child, Widget* parent) {
    std::vector<Widget>& all = world.state.screen.widgets;
    for (const Widget* above = parent; above != nullptr; above = world.state.screen.parent_of(*above)) {
        if (above == &child) return;
    }
    if (child.parent) std::erase(all[*child.parent].children, position_of(world, child));
    child.parent = parent == nullptr ? std::nullopt : std::optional(position_of(world, *parent));
    if (parent != nullptr) parent->children.push_back(position_of(world, child));
}

// Which classes the engine's widgets can be cast to is not documented, so a null from such a cast is tainted.
Value create_widgets(StandIn& world, const Layout& layout, const Value& parent, Taint undrawn) {
    const auto has_a_mods_script = [&](const enforce::LayoutWidget& each) {
        const Type* const script = each.script.empty() ? nullptr : world.program.find_type(each.script);
        return script != nullptr && std::ranges::any_of(script->layers, &enforce::Origin::is_in_a_mod);
    };
    if (layout.empty() || std::ranges::any_of(layout, has_a_mods_script)) return {Kind::object, undrawn};
    std::vector<Widget>& all = world.state.screen.widgets;
    if (all.size() + layout.size() > widgets_max) throw OutOfMemory();
    world.machine.charge_steps(10 * layout.size());
    const std::size_t first = all.size();
    for (const enforce::LayoutWidget& each : layout) {
        Type* const kind = world.program.find_type(each.kind);
        Object& object = world.machine.allocate(kind != nullptr ? *kind : *world.game_names["Widget"]);
        object.peer = static_cast<std::uint32_t>(all.size());
        all.push_back({.object = world.machine.value_of(object).tainted(undrawn),
                       .name = world.name(each.name),
                       .text = world.machine.string(each.text),
                       .user_id = Value::of(each.user_id),
                       .is_visible = Value::of(each.is_visible),
                       .is_enabled = Value::of(each.is_enabled),
                       .is_checked = Value::of(each.is_checked)});
        set_parent(world, all.back(), each.parent ? &all[first + *each.parent] : widget_of(world, parent));
    }
    return all[first].object;
}

template <class Act>
void bind_widget(StandIn& world, const std::string& name, Act act) {
    world.machine.bind(
        name,
        [&world, act](Call& call) {
            Widget* const widget = widget_of(world, call.self());
            return widget == nullptr ? call.machine.guess(call.function) : act(*widget, call);
        },
        enforce::Effect::none);
}

/// A getter with a parameter gives the value through that.
void bind_property(StandIn& world, const std::string& getter, const std::string& setter, Value Widget::* member) {
    bind_widget(world, getter, [=](Widget& widget, Call& call) { return call.passed(0) = widget.*member; });
    bind_widget(world, setter, [=](Widget& widget, Call& call) {
        call.machine.lifetimes.watch(call.passed(0));
        widget.*member = call.machine.taints.mark(call.passed(0), call.machine.taints.of_path());
        return Value::of(true);
    });
}

void bind_tree(StandIn& world) {
    const auto find = [&](const char* name, auto is_it) {
        bind_widget(world, name, [&world, is_it](Widget& root, Call& call) {
            for (const std::size_t each : widgets_under(world, root.object)) {
                if (is_it(world.state.screen.widgets[each], call)) return widget_value(world, each);
            }
            return Value::of(Handle::null);
        });
    };
    for (const char* name : {"Widget.FindAnyWidget", "Widget.FindWidget"}) {
        find(name, [&](const Widget& each, Call& call) {
            const std::string_view path = call.text(0);
            const std::string_view own = world.program.names[each.name];
            return equals_ignoring_case(own, path) ||
                   equals_ignoring_case(own, path.substr(path.find_last_of("./") + 1));
        });
    }
    find("Widget.FindAnyWidgetById",
         [](const Widget& each, Call& call) { return each.user_id.first == call[0].first; });
    bind_widget(world, "Widget.GetParent", [&](Widget& widget, Call&) { return widget_value(world, widget.parent); });
    bind_widget(world, "Widget.GetChildren", [&](Widget& widget, Call&) {
        return widget.children.empty() ? Value::of(Handle::null) : widget_value(world, widget.children.front());
    });
    bind_widget(world, "Widget.GetSibling", [&](Widget& widget, Call&) {
        if (!widget.parent) return Value::of(Handle::null);
        const std::vector<std::size_t>& all = world.state.screen.widgets[*widget.parent].children;
        const auto next = std::next(std::ranges::find(all, position_of(world, widget)));
        return next == all.end() ? Value::of(Handle::null) : widget_value(world, *next);
    });
    for (const bool adds : {true, false}) {
        bind_widget(world, adds ? "Widget.AddChild" : "Widget.RemoveChild", [&world, adds](Widget& widget, Call& call) {
            if (Widget* const child = widget_of(world, call[0])) set_parent(world, *child, adds ? &widget : nullptr);
            return Value();
        });
    }
    bind_widget(world, "Widget.Unlink", [&](Widget& widget, Call&) {
        delete_widget(world, widget.object);
        return Value();
    });
}

}  // namespace

Widget* widget_of(StandIn& world, const Value& value) {
    const Object* const object = world.machine.heap.find(value);
    std::vector<Widget>& all = world.state.screen.widgets;
    const bool is_one = object != nullptr && object->peer < all.size() && all[object->peer].object.first == value.first;
    return is_one ? &all[object->peer] : nullptr;
}

std::vector<std::size_t> widgets_under(StandIn& world, const Value& root) {
    std::vector<std::size_t> found;
    std::vector<std::size_t> open;
    if (const Widget* const top = widget_of(world, root)) open.push_back(position_of(world, *top));
    while (!open.empty()) {
        const Widget& next = world.state.screen.widgets[found.emplace_back(open.back())];
        open.pop_back();
        open.insert(open.end(), next.children.rbegin(), next.children.rend());
    }
    world.machine.charge_steps(found.size());
    return found;
}

void delete_widget(StandIn& world, const Value& widget) {
    const std::vector<std::size_t> subtree = widgets_under(world, widget);
    if (!subtree.empty()) set_parent(world, world.state.screen.widgets[subtree.front()], nullptr);
    for (const std::size_t each : subtree) {
        if (Object* const object = world.machine.heap.find(widget_value(world, each))) world.machine.destroy(*object);
    }
}

void bind_widgets(StandIn& world) {
    const Taint undrawn = world.machine.taints.if_used(std::string(undrawn_menu));
    world.machine.bind("WorkspaceWidget.CreateWidgets",
                       [&world, undrawn, layouts = std::map<Name, Layout>()](Call& call) mutable {
                           const auto [known, is_new] = layouts.try_emplace(call[0].string());
                           if (is_new) known->second = layout_at(*world.game, call.text(0));
                           return create_widgets(world, known->second, call.passed(1), undrawn);
                       });
    // The engine's own destructor.
    world.machine.bind("Widget.Widget", [&](Call& call) {
        if (call.object().is_dying) delete_widget(world, call.self());
        return Value();
    });
    bind_tree(world);
    bind_widget(world, "Widget.GetName", [](Widget& widget, Call&) { return Value::of(widget.name); });
    bind_widget(world, "Widget.SetName",
                [](Widget& widget, Call& call) { return Value::of(widget.name = call[0].string()); });
    bind_property(world, "Widget.IsVisible", "Widget.Show", &Widget::is_visible);
    bind_property(world, "Widget.IsEnabled", "Widget.Enable", &Widget::is_enabled);
    bind_property(world, "Widget.GetHandler", "Widget.SetHandler", &Widget::handler);
    bind_property(world, "Widget.GetUserData", "Widget.SetUserData", &Widget::user_data);
    bind_property(world, "Widget.GetUserID", "Widget.SetUserID", &Widget::user_id);
    bind_property(world, "CheckBoxWidget.IsChecked", "CheckBoxWidget.SetChecked", &Widget::is_checked);
    bind_property(world, "ButtonWidget.GetState", "ButtonWidget.SetState", &Widget::is_checked);
    bind_property(world, "ItemPreviewWidget.GetItem", "ItemPreviewWidget.SetItem", &Widget::item);
    for (const std::string kind : {"EditBoxWidget", "ButtonWidget"})
        bind_property(world, kind + ".GetText", kind + ".SetText", &Widget::text);
    bind_property(world, "MultilineEditBoxWidget.GetText", "TextWidget.SetText", &Widget::text);
}

}  // namespace stockade::dayz
