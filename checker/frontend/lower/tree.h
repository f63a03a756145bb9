// A copy of libclang's tree that can be walked in any order and annotated.
#pragma once

#include "frontend/lower/context.h"

// Deeper code is cut off, so that no walk can overflow the stack.
enum { MAX_NESTING = 1000 };
#define NODE_TOO_DEEP CXCursor_InvalidCode

typedef struct Node {
    CXCursor cursor;
    enum CXCursorKind kind;
    // Without references to types and namespaces. A variable has only its bindings and its
    // initializer, and an operator call has its callee first like any other.
    struct Node *kids;
    uint32_t count;
    uint16_t depth;
    bool names_type; // such a reference was left out
    bool is_operator;
    bool is_typed;
    uint8_t constness;
    uint16_t lifetime; // the scope to which a reference extends this temporary
    IrReg bound;       // holds the address of what the node stands for, in place of its code
    IrTypeId type;
    IrPlaceId place;
    IrString name;  // a constant's
    uint32_t label; // a case's
} Node;

#define EACH_KID(kid, node)                                                                        \
    for (Node *kid = (node)->kids; kid < (node)->kids + (node)->count; kid++)

Node *tree_of(Lowering *l, CXCursor cursor);
// The tree of an expression that is evaluated as part of `user`, such as a default argument.
Node *tree_within(Lowering *l, CXCursor cursor, const Node *user);

static inline Node *last_kid(const Node *node)
{
    return &node->kids[node->count - 1];
}

bool same_expression(CXCursor a, CXCursor b);
CXCursor referenced(const Node *node);
enum CX_BinaryOperatorKind binary_operator(const Node *node); // invalid for other nodes
enum CXUnaryOperatorKind unary_operator(const Node *node);
bool is_explicit_cast(const Node *node);
bool is_wrapper(const Node *node); // parentheses, or something implicit around one expression

Node *without_wrappers(Node *node);
Node *without_casts(Node *node);
Node *initializer_of(const Node *variable); // or null
Node *body_of(const Node *function);        // or null

IrPlaceId place_of(Lowering *l, Node *node);
// Its source on one line; 0 if that is long.
IrString text_of(Lowering *l, Node *node);
