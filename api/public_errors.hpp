#pragma once

#include <stockade/state.hpp>

#include "base/input_error.hpp"

namespace stockade::api {

/// Hosts cannot name InputError, so it leaves the library as an Error.
template <class Work>
auto with_public_errors(Work work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw Error(error.what());
    }
}

}  // namespace stockade::api
