#include "formats/config/class_tree.hpp"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "formats/config/stock.hpp"

namespace stockade::config {
namespace {

using Kind = Node::Kind;

constexpr std::size_t searched_members_max = 24;

}  // namespace

Entry* Entry::own(std::string_view name) const {
    if (index_) {
        const auto found = index_->find(name);
        return found == index_->end() ? nullptr : found->second;
    }
    for (Entry* member : members_) {
        if (member->name_.size() == name.size() && equals_ignoring_case(member->name_, name)) return member;
    }
    return nullptr;
}

const Entry* Entry::find(std::string_view name) const {
    for (const Entry* owner = this; owner != nullptr; owner = owner->parent_) {
        const Entry* member = owner->own(name);
        if (member != nullptr) return member->kind_ == Kind::deletion ? nullptr : member;
    }
    return nullptr;
}

const Entry& Entry::at(std::initializer_list<std::string_view> path) const {
    static const Entry empty;
    const Entry* entry = this;
    for (const std::string_view name : path) {
        entry = entry->find(name);
        if (entry == nullptr || !entry->is_class()) return empty;
    }
    return *entry;
}

std::vector<const Entry*> Entry::classes() const {
    std::vector<const Entry*> lineage;
    for (const Entry* owner = this; owner != nullptr; owner = owner->parent_) lineage.push_back(owner);
    std::vector<const Entry*> found;
    NameMap<std::size_t> positions;
    for (; !lineage.empty(); lineage.pop_back()) {
        for (const Entry* member : lineage.back()->members_) {
            const auto [position, is_new] = positions.emplace(member->name_, found.size());
            if (is_new) found.emplace_back();
            found[position->second] = member;
        }
    }
    std::erase_if(found, [](const Entry* member) { return !member->is_class(); });
    return found;
}

std::vector<const Node*> Entry::elements(std::string_view name) const {
    std::vector<const Node*> pieces;
    for (const Entry* owner = this; owner != nullptr; owner = owner->parent_) {
        const Entry* member = owner->own(name);
        if (member == nullptr) continue;
        pieces.insert(pieces.end(), member->pieces_.rbegin(), member->pieces_.rend());
        if (member->kind_ != Kind::extension) break;
    }
    std::vector<const Node*> found;
    for (; !pieces.empty(); pieces.pop_back()) {
        STOCKADE_DEBUG_ASSERT(pieces.back()->kind != Kind::value);
        if (pieces.back()->kind == Kind::reduction) {
            NameSet gone;
            for (const Node& element : pieces.back()->children) gone.insert(element.text);
            std::erase_if(found, [&](const Node* element) {
                return element->kind == Kind::value && gone.contains(element->text);
            });
            continue;
        }
        for (const Node& element : pieces.back()->children) found.push_back(&element);
    }
    return found;
}

bool Entry::is_whole_array(std::string_view name) const {
    for (const Entry* owner = this; owner != nullptr; owner = owner->parent_) {
        const Entry* member = owner->own(name);
        if (member != nullptr && member->kind_ != Kind::extension) return true;
    }
    return false;
}

ClassTree::ClassTree() : entries_(1) { entries_.front().kind_ = Kind::definition; }

Entry& ClassTree::member(Entry& owner, std::string_view name) {
    STOCKADE_ASSERT(owner.is_class());
    if (Entry* found = owner.own(name)) return *found;
    Entry& entry = entries_.emplace_back();
    entry.name_ = name;
    entry.enclosing_ = &owner;
    owner.members_.push_back(&entry);
    if (owner.index_) {
        owner.index_->emplace(name, &entry);
    } else if (owner.members_.size() > searched_members_max) {
        owner.index_ = std::make_unique<NameMap<Entry*>>();
        for (Entry* each : owner.members_) owner.index_->emplace(each->name_, each);
    }
    return entry;
}

void ClassTree::apply(Entry& entry, const Node& node) {
    STOCKADE_ASSERT(node.kind != Kind::declaration);
    const Kind kind = node.kind == Kind::reduction ? Kind::extension : node.kind;
    const bool extends = kind == Kind::extension && (entry.kind_ == Kind::array || entry.kind_ == kind);
    const bool reopens = node.kind == Kind::definition && entry.is_class();
    if (!extends && !reopens) {
        if (kind == entry.kind_ && (kind == Kind::value || kind == Kind::array))
            entry.replaced_.push_back(entry.first_node_);
        entry.first_node_ = &node;
        entry.name_ = node.name;
        entry.kind_ = kind;
        entry.pieces_.clear();
        entry.members_.clear();
        entry.index_.reset();
        entry.parent_name_ = {};
    }
    entry.node_ = &node;
    if (kind == Kind::array || kind == Kind::extension) entry.pieces_.push_back(&node);
    // A patch that says `class Fence: Fence` means the class as it was.
    const bool keeps_parent = !entry.parent_name_.empty() && equals_ignoring_case(node.text, node.name);
    if (entry.is_class() && !node.text.empty() && !keeps_parent) entry.parent_name_ = node.text;
}

const Entry* ClassTree::heir_of(const Entry& entry) const {
    const auto named = heirs_.find(entry.name_);
    if (named == heirs_.end() || !entry.is_class()) return nullptr;
    const auto found = std::ranges::find_if(named->second, [&](const Entry* heir) {
        return heir != &entry && heir->enclosing_ == entry.enclosing_ &&
               equals_ignoring_case(heir->parent_name_, entry.name_);
    });
    return found == named->second.end() ? nullptr : *found;
}

// Where DayZ's reading could not be confirmed, the message says what Arma, whose engine it grew from, does.
bool ClassTree::admit(Entry& entry, const Node& node, std::vector<Diagnostic>& remarks) {
    if (node.kind == Kind::reduction) {
        warn(notes_, node.place,
             fmt::format("-= is read as taking these values out of {}[]; the game's own reading is unconfirmed",
                         node.name),
             "to be sure of it, write out the whole list with =");
    }
    if (const Entry* heir = node.kind == Kind::deletion ? heir_of(entry) : nullptr) {
        warn(remarks, node.place,
             fmt::format("class {} is not deleted, since {} inherits from it: Arma's engine refuses this, and DayZ's "
                         "probably does",
                         node.name, heir->name_),
             fmt::format("delete {} first, or set scope = 0; instead", heir->name_));
        return false;
    }
    if (node.kind != Kind::definition) return true;
    if (!node.text.empty()) heirs_[node.text].push_back(&entry);
    // The built-in content has parents of its own invention below the top classes.
    const bool loses_parent =
        node.text.empty() && entry.is_class() && !entry.parent_name_.empty() &&
        entry.place().source != node.place.source &&
        (entry.origin().source->name != stock_file_name || entry.enclosing_->enclosing_ == &entries_.front());
    if (loses_parent) {
        warn(remarks, node.place,
             fmt::format(
                 "class {} is reopened without its parent, which is kept here; Arma's engine clears it, and DayZ's may",
                 node.name),
             "name the parent that the class already has, after a colon");
    }
    return true;
}

void ClassTree::add(const ConfigFile& file, bool is_judged, std::vector<Diagnostic>& warnings) {
    struct Body {
        Entry* owner;
        std::span<const Node> nodes;
        std::size_t taken = 0;
    };
    slips_.insert(slips_.end(), file.slips.begin(), file.slips.end());
    std::vector<Diagnostic> remarks = file.warnings;
    for (std::vector<Body> open = {{&entries_.front(), file.nodes}}; !open.empty();) {
        Body& body = open.back();
        if (body.taken == body.nodes.size()) {
            open.pop_back();
            continue;
        }
        const Node& node = body.nodes[body.taken++];
        if (node.kind == Kind::declaration) continue;
        Entry& entry = member(*body.owner, node.name);
        if ((node.kind == Kind::value || node.kind == Kind::array) &&
            std::exchange(entry.written_in_, body.nodes.data()) == body.nodes.data()) {
            slips_.push_back({Slip::Kind::repeated_key, node.place, node.name});
        }
        if (!admit(entry, node, remarks)) continue;
        apply(entry, node);
        entry.is_judged_ = entry.is_judged_ || is_judged;
        if (entry.is_class()) open.push_back({&entry, node.children});
    }
    warnings.insert(warnings.end(), remarks.begin(), remarks.end());
}

const Entry* ClassTree::find_parent(const Entry& entry) {
    STOCKADE_ASSERT(!entry.parent_name_.empty());
    for (const Entry* scope = entry.enclosing_; scope != nullptr; scope = scope->enclosing_) {
        const Entry* found = scope->find(entry.parent_name_);
        // `class Health: Health` means the one that the enclosing class inherits.
        if (found == &entry) found = scope->parent_ == nullptr ? nullptr : scope->parent_->find(entry.parent_name_);
        if (found != nullptr && found->is_class()) return found;
    }
    return nullptr;
}

void ClassTree::check_ancestry(const Entry& entry) {
    std::size_t count = 0;
    const Entry* ancestor = entry.parent_;
    for (; ancestor != nullptr && count < ancestors_max; ancestor = ancestor->parent_) ++count;
    if (ancestor == nullptr) return;
    const Entry* again = ancestor->parent_;
    for (count = 0; again != nullptr && again != ancestor && count < ancestors_max; ++count) again = again->parent_;
    if (again == ancestor) {
        ancestor->place().fail(fmt::format("inheritance runs in a cycle: class {} inherits from itself through {}",
                                           ancestor->name_, ancestor->parent_name_),
                               "give one of the classes another parent");
    }
    entry.place().fail(fmt::format("class {} has more ancestors than the limit of {}", entry.name_, ancestors_max),
                       "inherit from an earlier class");
}

void ClassTree::check_extensions(const Entry& owner, std::vector<Diagnostic>& remarks) {
    for (const Entry* member : owner.members_) {
        if (member->kind_ != Kind::extension || owner.parent_ == nullptr ||
            owner.parent_->own(member->name_) != nullptr || owner.parent_->find(member->name_) == nullptr) {
            continue;
        }
        warn(remarks, member->origin(),
             fmt::format("{}[] is added to what {} only inherits; Arma's engine adds only to the parent's own list, "
                         "and DayZ's may too",
                         member->name_, owner.parent_name_),
             "write out the whole list with =");
    }
}

// A parent is never nested deeper than its child, so each level needs only the levels that are already linked.
const Entry& ClassTree::link(std::vector<Diagnostic>& warnings) {
    std::vector<Diagnostic> remarks;
    for (std::vector<Entry*> level = {&entries_.front()}; !level.empty();) {
        for (Entry* entry : level) entry->parent_ = entry->parent_name_.empty() ? nullptr : find_parent(*entry);
        std::vector<Entry*> below;
        for (const Entry* entry : level) {
            check_ancestry(*entry);
            std::ranges::copy_if(entry->members_, std::back_inserter(below), &Entry::is_class);
        }
        for (const Entry* entry : level) check_extensions(*entry, remarks);
        level = std::move(below);
    }
    warnings.insert(warnings.end(), remarks.begin(), remarks.end());
    return entries_.front();
}

}  // namespace stockade::config
