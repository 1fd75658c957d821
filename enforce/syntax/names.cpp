#include "enforce/syntax/names.hpp"

#include <functional>
#include <utility>

namespace stockade::enforce {
namespace {

// It only finds a bucket: no name's number depends on it.
std::uint32_t hash_of_text(std::string_view text) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>()(text));
}

}  // namespace

Names::Names() : buckets_(512) {
    for (const std::string_view word : fixed_words) intern(word);
}

Names::Names(const Names& other) : texts_(other.texts_), buckets_(other.buckets_) {}

std::size_t Names::bucket_of(std::string_view text, std::uint32_t hash) const {
    const std::size_t mask = buckets_.size() - 1;
    for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
        const Bucket& bucket = buckets_[at];
        if (bucket.position == 0 || (bucket.hash == hash && texts_[bucket.position - 1] == text)) return at;
    }
}

std::optional<Name> Names::find(std::string_view text) const {
    const std::uint32_t position = buckets_[bucket_of(text, hash_of_text(text))].position;
    return position == 0 ? std::nullopt : std::optional(static_cast<Name>(position - 1));
}

Name Names::intern(std::string_view text) {
    const std::uint32_t hash = hash_of_text(text);
    Bucket& bucket = buckets_[bucket_of(text, hash)];
    if (bucket.position != 0) return static_cast<Name>(bucket.position - 1);

    char* const kept = static_cast<char*>(storage_.allocate(text.size() + 1, 1));
    std::ranges::copy(text, kept);
    texts_.emplace_back(kept, text.size());
    bytes_ += text.size() + sizeof(std::string_view) + 2 * sizeof(Bucket);
    bucket = {hash, static_cast<std::uint32_t>(texts_.size())};
    if (2 * texts_.size() > buckets_.size()) grow();
    return static_cast<Name>(texts_.size() - 1);
}

void Names::grow() {
    const std::vector<Bucket> old = std::exchange(buckets_, std::vector<Bucket>(2 * buckets_.size()));
    for (const Bucket& bucket : old) {
        if (bucket.position != 0) buckets_[bucket_of(texts_[bucket.position - 1], bucket.hash)] = bucket;
    }
}

}  // namespace stockade::enforce
