// Which types the game's compiler lets meet. Where no probe and no shipped script tells, the answer is yes: a false
// error is worse than a missed one.
#pragma once

#include <cstdint>

#include "enforce/compiler/program.hpp"

namespace stockade::enforce {

enum class Fit : std::uint8_t {
    fits,
    downcast,  ///< from a class to one of its subclasses, which only DayZDiag refuses
    none,
};

inline bool is_number(const Type& type) { return is_number(type.kind); }

inline bool is_ordering(Name sign) { return sign == "<"_w || sign == ">"_w || sign == "<="_w || sign == ">="_w; }

/// Whether a signature could not tell them apart. To it, `int` and every enum are one type.
bool is_same_type(const Type* one, const Type* other);
bool has_same_parameters(const Function& one, const Function& other);

/// How a value of the type `given` goes into a variable, a parameter or a result of the type `wanted`.
Fit fit_of(Program& program, Type& given, Type& wanted);
/// A constant goes where another value of its type does not, and the other way round.
Fit fit_of(Program& program, const Code& value, Type& wanted);

/// Whether the binary operator `sign` takes these operands.
bool takes_operands(Name sign, const Code& left, const Code& right);

}  // namespace stockade::enforce
