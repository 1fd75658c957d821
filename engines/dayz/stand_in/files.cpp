// Scripts reach no real file. Mods commonly write their default settings and then read them back, so an object that
// is saved as JSON is remembered. Of any other file, only the fact that it was written is.
#include <algorithm>

#include "base/assert.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {
namespace {

constexpr std::size_t files_max = 4096;
constexpr std::int32_t mode_to_read = 0;

Name path_in(Call& call) { return call.machine.lower_case(call[0].string()); }

void taint_by_unknown_file(Machine& machine) {
    machine.taints.escape(machine.taints.guess("a file whose contents the stand-in does not keep"));
}

void keep_file(StandIn& world, Call& call, Value contents) {
    if (world.state.files.size() == files_max) throw OutOfMemory();
    world.state.files[path_in(call)] = contents;
}

/// A shallow copy: the objects that `from` holds are shared.
Value copy_into(Machine& machine, const Object& from, Object& to) {
    STOCKADE_ASSERT(from.fields.size() == to.fields.size());
    machine.charge_steps(from.fields.size() + from.items.size());
    std::ranges::copy(from.fields, to.fields.begin());
    machine.heap.resize(to, from.items.size(), {});
    std::ranges::copy(from.items, to.items.begin());
    return machine.value_of(to);
}

Value save_json(StandIn& world, Call& call) {
    Machine& machine = world.machine;
    const Object* const data = machine.heap.find(call[1]);
    keep_file(world, call, data == nullptr ? Value() : copy_into(machine, *data, machine.allocate(*data->type)));
    return Value::of(true);
}

Value load_json(StandIn& world, Call& call) {
    Machine& machine = world.machine;
    const auto file = world.state.files.find(path_in(call));
    if (file == world.state.files.end()) return Value::of(false);
    const Object* const saved = machine.heap.find(file->second);
    Object* const into = machine.heap.find(call[1]);
    if (saved == nullptr || (into != nullptr && into->type != saved->type)) {
        taint_by_unknown_file(machine);
        return Value::of(false);
    }
    call[1] = copy_into(machine, *saved, into != nullptr ? *into : machine.allocate(*saved->type));
    return Value::of(true);
}

void note_opening(StandIn& world, Call& call) {
    if (call[1].integer() != mode_to_read) return keep_file(world, call, {});
    if (world.state.files.contains(path_in(call))) taint_by_unknown_file(world.machine);
}

}  // namespace

void bind_files(StandIn& world) {
    Machine& machine = world.machine;
    for (const std::string loader : {"JsonFileLoader.", "JsonFileLoader.Json"}) {
        machine.bind(loader + "SaveFile", [&](Call& call) { return save_json(world, call); });
        machine.bind(loader + "LoadFile", [&](Call& call) { return load_json(world, call); });
    }
    machine.bind("FileExist", [&](Call& call) { return Value::of(world.state.files.contains(path_in(call))); });
    machine.bind("DeleteFile", [&](Call& call) { return Value::of(world.state.files.erase(path_in(call)) > 0); });
    machine.bind("MakeDirectory", [](Call&) { return Value::of(true); });
    machine.bind("OpenFile", [&](Call& call) {
        note_opening(world, call);
        return Value{call.function.result->kind};
    });
    machine.bind("FileSerializer.Open", [&](Call& call) {
        note_opening(world, call);
        return call.machine.guess(call.function);
    });
    // Scripts that do not ask whether a file opened read lines until this says that none is left.
    machine.bind("FGets", [](Call&) { return Value::of(-1); });
}

void StandIn::restart() {
    const std::map<Name, Value> written = std::move(state.files);
    reset();
    // What a run saved was in the heap, which has just gone back to how it was.
    for (const auto& [path, contents] : written) {
        if (Value& kept = state.files[path]; kept.handle() != contents.handle()) kept = {};
    }
}

}  // namespace stockade::dayz
