// Where the strings that a mod spells out can go: through locals, members, constants, arrays, arguments and results.
//
// It is a graph, which knows of the order of statements only by their lines. It starts with the judged functions, and
// takes in any other when a string reaches one of its parameters, so the game's own wrappers need no list.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <vector>

#include "engines/dayz/lints/walk.hpp"

namespace stockade::dayz {

/// Something that holds a string, or an array of them: a member or a static, a slot of a function, or its result.
struct Holder {
    static constexpr std::size_t result = SIZE_MAX;

    const Variable* variable = nullptr;
    Function* function = nullptr;
    std::size_t slot = 0;

    bool is_in_a_frame() const { return function != nullptr && slot != result; }
    auto operator<=>(const Holder&) const = default;
};

/// A string on its way.
struct Arrival {
    Holder holder;
    const Code* call = nullptr;  ///< that passed it to the function whose frame it is in
    Type* object = nullptr;      ///< the class of the object whose method has it, as narrowly as is known
    std::int32_t since = 0;      ///< the line at which a local got it
    bool is_data = false;        ///< it has been in a table or a setting, whose reader may well expect unknown names
};

struct Literal {
    const Code* code = nullptr;
    const Function* function = nullptr;
    Arrival first;  ///< where it is put, or what it is compared with
};

class StringFlow {
public:
    StringFlow(Program& program, const std::vector<Function*>& judged);

    const std::vector<Literal>& stored() const { return stored_; }
    const std::vector<Literal>& compared() const { return compared_; }

    /// Offers each place that a stored literal reaches. It goes no further from one for which `ends_at` is true.
    void follow(const Literal& literal, const std::function<bool(const Arrival&)>& ends_at);
    /// What a local is a copy of, if it is only ever given one thing; any other holder is its own origin.
    Holder origin_of(const Holder& holder) const;

private:
    struct Edge {
        Holder to;
        const Code* call = nullptr;
        std::int32_t line = 0;
    };

    struct Vertex {
        std::vector<Edge> edges;
        std::vector<Holder> sources;
        std::set<Name> sentinels;  ///< what it is compared with, and so may treat apart
        bool is_edited = false;    ///< what leaves it may not be what came in
    };

    static Arrival pass(const Arrival& from, const Edge& edge);
    void add(Function& function);
    void add(Function& function, const Code& code);
    void add_call(Function& function, const Code& code);
    void add_flow(Function& function, const Code& value, Edge edge);
    void add_comparison(Function& function, const Code& value, const Code& other);
    void link(const Holder& from, const Edge& edge);

    Program& program_;
    std::set<const Function*> added_;
    std::map<Holder, Vertex> vertices_;
    std::vector<Literal> stored_;
    std::vector<Literal> compared_;
    bool collects_literals_ = true;
};

}  // namespace stockade::dayz
