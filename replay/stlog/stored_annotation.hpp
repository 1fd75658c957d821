#pragma once

#include <optional>

#include "replay/log.hpp"

namespace stockade::stlog {

/// An Annotation in the form that logs store.
struct StoredAnnotation {
    Annotation value;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        // Boost 1.74 cannot serialise std::optional.
        const auto maybe = [&]<class T>(std::optional<T>& member) {
            bool is_there = member.has_value();
            archive & is_there;
            if (is_there) archive&(member ? *member : member.emplace());
        };
        archive & value.source & value.player & value.inferred & value.note;
        maybe(value.time);
        maybe(value.position);
    }
};

}  // namespace stockade::stlog
