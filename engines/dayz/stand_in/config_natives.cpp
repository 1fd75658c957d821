// Scripts read the config by whole paths through the game, and by members through an entity or its type.
#include <algorithm>
#include <cmath>

#include "enforce/vm/library.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {
namespace {

Value whole_number(double number) {
    return Value::of(static_cast<std::int32_t>(std::clamp(number, -0x1p31, 0x1p31 - 1)));
}

Value fill_array(Call& call, const ConfigValue& value) {
    Machine& machine = call.machine;
    Object* const array = machine.heap.find(call[1]);
    if (array == nullptr || array->type->element == nullptr) return {};
    machine.heap.resize(*array, 0, {});
    machine.charge_steps(value.texts.size());
    for (const Name text : value.texts) {
        const Kind kind = array->type->element->kind;
        machine.heap.append(
            *array, kind == Kind::string
                        ? Value::of(text)
                        : machine.convert(Value::of(static_cast<float>(number_in(machine.program.names[text]))), kind));
    }
    return {};
}

template <class Find>
void bind_readers(Machine& machine, const std::string& owner, Find find) {
    const auto bind = [&](const char* name, auto answer) {
        machine.bind(owner + ".Config" + name, [=](Call& call) { return answer(call, find(call)); });
    };
    using Found = const ConfigValue&;
    bind("IsExisting", [](Call&, Found value) { return Value::of(value.entry != nullptr); });
    bind("GetInt", [](Call&, Found value) { return whole_number(value.number); });
    bind("GetFloat", [](Call&, Found value) { return Value::of(static_cast<float>(value.number)); });
    bind("GetVector", [](Call& call, Found value) {
        enforce::Vector vector{};
        for (std::size_t at = 0; at < std::min(vector.size(), value.texts.size()); ++at) {
            vector[at] = static_cast<float>(number_in(call.machine.program.names[value.texts[at]]));
        }
        return Value::of(vector);
    });
    for (const char* name : {"GetString", "GetStringRaw"})
        bind(name, [](Call&, Found value) { return Value::of(value.text); });
    for (const char* name : {"GetText", "GetTextRaw"}) {
        bind(name, [](Call& call, Found value) {
            if (value.entry != nullptr) call[1] = Value::of(value.text);
            return Value::of(value.entry != nullptr);
        });
    }
    for (const char* name : {"GetTextArray", "GetTextArrayRaw", "GetFloatArray", "GetIntArray"}) bind(name, fill_array);
}

Value fill_lineage(Call& call, const config::Entry* entry) {
    for (; entry != nullptr; entry = entry->parent())
        append_to(call.machine, call[1], call.machine.string(entry->name()));
    return {};
}

}  // namespace

void bind_config(StandIn& world) {
    Machine& machine = world.machine;
    GameConfig& config = world.config;
    const auto member_of = [&](const EntityClass* type, Name member) -> const ConfigValue& {
        return config.at(type == nullptr ? "~"_w : machine.join(type->path, member));
    };
    const auto class_of = [&](const Value& object) {
        const Entity* const entity = world.entity_of(object);
        return entity == nullptr ? nullptr : entity->type;
    };
    bind_readers(machine, "CGame", [&](Call& call) -> const ConfigValue& { return config.at(call[0].string()); });
    bind_readers(machine, "Object",
                 [=](Call& call) -> const ConfigValue& { return member_of(class_of(call.self()), call[0].string()); });

    machine.bind("CGame.ConfigGetChildrenCount",
                 [&](Call& call) { return enforce::count_value(config.members_at(call[0].string()).size()); });
    machine.bind("CGame.ConfigGetChildName", [&](Call& call) {
        const std::vector<Name>& members = config.members_at(call[0].string());
        if (call[1].first < members.size()) call[2] = Value::of(members[call[1].first]);
        return Value::of(call[1].first < members.size());
    });
    machine.bind("CGame.ConfigGetBaseName", [&](Call& call) {
        const config::Entry* const entry = config.at(call[0].string()).entry;
        const bool has_parent = entry != nullptr && entry->parent() != nullptr;
        if (has_parent) call[1] = machine.string(entry->parent()->name());
        return Value::of(has_parent);
    });
    machine.bind("CGame.ConfigGetFullPath",
                 [&](Call& call) { return fill_lineage(call, config.at(call[0].string()).entry); });
    machine.bind("CGame.ConfigGetObjectFullPath",
                 [=](Call& call) { return fill_lineage(call, member_of(class_of(call[0]), ""_w).entry); });
}

}  // namespace stockade::dayz
