// Scripts reach no real file but those of the profile folder and the mods' own data, which are only read. What they
// write is kept in memory, where they can read it back, after a restart too.
#include "base/files.hpp"

#include <algorithm>
#include <optional>
#include <ranges>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "enforce/vm/library.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {
namespace {

constexpr std::size_t files_max = 4096;
constexpr std::size_t written_bytes_max = std::size_t{64} << 20;

/// The values are those of the scripts' own FileMode.
enum FileMode : std::int32_t { to_read, to_write, to_append };
/// What an open file's handle keeps in its items.
enum HandleMember : std::size_t { handle_path, handle_position, handle_members };

Name path_in(StandIn& world, Call& call, std::size_t argument = 0) {
    return world.name(enforce::script_path(call.text(argument)));
}

ScriptFile* file_at(StandIn& world, Name path) {
    if (const auto found = world.state.files.find(path); found != world.state.files.end())
        return found->second.is_deleted ? nullptr : &found->second;
    const std::string_view written = world.program.names[path];
    if (written.find(':') == std::string_view::npos) {
        const std::string* const packed = world.game->packed_text(written);
        return packed == nullptr ? nullptr : &(world.state.files[path] = {*packed});
    }
    const auto on_disk = world.game->profile.find(written);
    if (on_disk == world.game->profile.end() || world.is_a_client()) return nullptr;
    std::error_code counts_as_empty;
    return &(world.state.files[path] = {is_regular_file(on_disk->second, counts_as_empty) ? read_file(on_disk->second)
                                                                                          : ""});
}

/// The names in a folder that fit a pattern with at most one `*`.
std::set<std::string> names_matching(StandIn& world, const std::string& pattern) {
    const std::size_t folder = pattern.find_last_of("/:") + 1;
    const std::size_t star = std::min(pattern.find('*', folder), pattern.size());
    const std::string start = pattern.substr(0, star);
    const std::string end =
        pattern.substr(std::min(pattern.rfind('*') + 1, pattern.size()), star < pattern.size() ? std::string::npos : 0);
    std::set<std::string> names;
    const auto consider = [&](std::string_view path, std::string name) {
        const bool fits = star == pattern.size() ? path == pattern : path.starts_with(start) && path.ends_with(end);
        if (fits && path.find('/', folder) == std::string_view::npos)
            names.insert(name.empty() ? std::string(path.substr(folder)) : std::move(name));
    };
    world.machine.charge_steps(world.game->profile.size() + world.state.files.size());
    for (const auto& [path, on_disk] : world.game->profile) {
        const std::optional<Name> known = world.program.names.find(path);
        const auto kept = known ? world.state.files.find(*known) : world.state.files.end();
        if (!world.is_a_client() && (kept == world.state.files.end() || !kept->second.is_deleted))
            consider(path, on_disk.filename().string());
    }
    for (const auto& [path, file] : world.state.files) {
        if (!file.is_deleted && !world.game->profile.contains(world.program.names[path]))
            consider(world.program.names[path], "");
    }
    return names;
}

/// A search's handle holds the names that are yet to be given, the last first.
Value next_found(Call& call, const Value& search) {
    Object* const handle = call.machine.heap.find(search);
    if (handle == nullptr || handle->items.empty()) return Value::of(false);
    call.passed(1) = handle->items.back();
    call.machine.heap.resize(*handle, handle->items.size() - 1, {});
    return Value::of(true);
}

Value find_file(StandIn& world, Call& call) {
    const std::set<std::string> names = names_matching(world, enforce::script_path(call.text(0)));
    if (names.empty()) return Value::of(Handle::null);
    Object& handle = call.machine.allocate(*call.function.result);
    for (const std::string& name : std::views::reverse(names))
        call.machine.heap.append(handle, call.machine.string(name));
    next_found(call, call.machine.value_of(handle));
    return call.machine.value_of(handle);
}

Value delete_file(StandIn& world, Call& call) {
    ScriptFile* const file = file_at(world, path_in(world, call));
    if (file != nullptr) *file = {.is_deleted = true};
    return Value::of(file != nullptr);
}

void charge_for_writing(StandIn& world, std::size_t bytes) {
    world.machine.charge_for_scan(bytes);
    count_work(world.machine, Meter::bytes_saved, bytes);
    world.state.bytes_written += bytes;
    if (world.state.bytes_written > written_bytes_max || world.state.files.size() >= files_max) throw OutOfMemory();
}

/// Null if the handle in the first argument is not open, or its file has been deleted.
ScriptFile* file_behind(StandIn& world, Call& call) {
    const std::span<const Value> handle = items_of(call, 0);
    return handle.size() == handle_members ? file_at(world, handle[handle_path].string()) : nullptr;
}

Value open_handle(StandIn& world, Call& call) {
    if (open_file(world, call) == nullptr) return Value::of(Handle::null);
    Object& handle = call.machine.allocate(*call.function.result);
    for (const Value& each : {Value::of(path_in(world, call)), Value::of(0)}) call.machine.heap.append(handle, each);
    return call.machine.value_of(handle);
}

// A guess in a log is of no consequence until the log is read.
Value write_text(StandIn& world, Call& call, std::string_view ending) {
    ScriptFile* const file = file_behind(world, call);
    if (file == nullptr) return {};
    const std::string_view text = world.program.names[call.machine.to_text(call.passed(1))];
    charge_for_writing(world, text.size() + ending.size());
    file->text.append(text).append(ending);
    file->taint = call.machine.taints.merge(file->taint, enforce::Taints::guess_in(call.passed(1).taint));
    return {};
}

/// What is yet to be read through the handle in the first argument.
std::string_view unread_text(StandIn& world, Call& call) {
    const ScriptFile* const file = file_behind(world, call);
    if (file == nullptr) return {};
    Value contents{Kind::string, file->taint};
    call.depend_on(contents);
    const std::size_t position = items_of(call, 0)[handle_position].first;
    return std::string_view(file->text).substr(std::min(position, file->text.size()));
}

Value give_text(Call& call, std::string_view text, std::size_t bytes_taken) {
    if (bytes_taken > 0) items_of(call, 0)[handle_position].first += static_cast<std::uint32_t>(bytes_taken);
    call.passed(1) = call.machine.string(text);
    return enforce::count_value(text.size());
}

Value read_line(StandIn& world, Call& call) {
    const std::string_view rest = unread_text(world, call);
    if (rest.empty()) return Value::of(-1);
    const std::string_view line = rest.substr(0, rest.find('\n'));
    return give_text(call, line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0)), line.size() + 1);
}

Value read_bytes(StandIn& world, Call& call) {
    if (call.passed(1).kind != Kind::string) {
        Value guess = call.machine.guess(call.function);
        return call.depend_on(guess);
    }
    const std::string_view text = unread_text(world, call).substr(0, std::max(call[2].integer(), 0));
    return give_text(call, text, text.size());
}

Value copy_file(StandIn& world, Call& call) {
    const ScriptFile* const source = file_at(world, path_in(world, call));
    if (source == nullptr) return Value::of(false);
    charge_for_writing(world, source->text.size() + source->values.size() * sizeof(Written));
    world.state.files[path_in(world, call, 1)] = *source;
    return Value::of(true);
}

}  // namespace

ScriptFile* open_file(StandIn& world, Call& call) {
    if (call[1].integer() == to_read) return file_at(world, *world.state.paths_read.insert(path_in(world, call)).first);
    charge_for_writing(world, 0);
    const Name path = path_in(world, call);
    const bool starts_empty = call[1].integer() == to_write || file_at(world, path) == nullptr;
    ScriptFile& file = world.state.files[path];
    if (starts_empty) file = {};
    return &file;
}

void bind_files(StandIn& world) {
    Machine& machine = world.machine;
    bind_pure(machine, "FileExist", [&](Call& call) {
        const bool is_there = file_at(world, path_in(world, call)) != nullptr;
        if (!is_there) world.state.paths_read.insert(path_in(world, call));
        return Value::of(is_there);
    });
    bind_pure(machine, "MakeDirectory", [](Call&) { return Value::of(true); });
    machine.bind("DeleteFile", [&](Call& call) { return delete_file(world, call); });
    machine.bind("FindFile", [&](Call& call) { return find_file(world, call); });
    machine.bind("FindNextFile", [](Call& call) { return next_found(call, call[0]); });
    machine.bind("CopyFile", [&](Call& call) { return copy_file(world, call); });
    machine.bind("OpenFile", [&](Call& call) { return open_handle(world, call); });
    machine.bind("CloseFile", [](Call& call) {
        if (Object* const handle = call.machine.heap.find(call[0])) call.machine.heap.resize(*handle, 0, {});
        return Value();
    });
    machine.bind("FPrint", [&](Call& call) { return write_text(world, call, ""); });
    machine.bind("FPrintln", [&](Call& call) { return write_text(world, call, "\r\n"); });
    machine.bind("FGets", [&](Call& call) { return read_line(world, call); });
    machine.bind("ReadFile", [&](Call& call) { return read_bytes(world, call); });
}

void StandIn::restart() {
    std::map<Name, ScriptFile> written = std::move(state.files);
    const std::size_t bytes_written = state.bytes_written;
    reset();
    // Start-up is not run again, so what it would now read there is missing.
    for (const Name path : state.paths_read) {
        const auto now = written.find(path);
        const auto then = state.files.find(path);
        if (now != written.end() && (then == state.files.end() || then->second.text != now->second.text ||
                                     then->second.values.size() != now->second.values.size()))
            machine.taints.escape(machine.taints.guess("a file that start-up reads, and that has changed since"));
    }
    state.files = std::move(written);
    state.bytes_written = bytes_written;
}

}  // namespace stockade::dayz
