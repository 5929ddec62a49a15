/* A rule file as written. Nothing here is resolved or checked beyond its syntax. */
#ifndef SC_GRAMMAR_AST_H
#define SC_GRAMMAR_AST_H

#include "runtime/base/source.h"

/* A word or a quoted text. `text` is NULL where an optional one is left out. */
typedef struct {
    const char *text; /* as written, without quotes and escapes */
    const char *key;  /* case-folded and normalised, for comparing */
    ScSpan span;
} ScName;
typedef SC_LIST(ScName) ScNameList;

/* `vp`, `opp.vp` or `their.gap.vp`, where `their` is the qualifier and `gap` the view. */
typedef struct {
    ScName qualifier, view, name;
    ScSpan span;
} ScRef;

typedef enum { SC_LESS, SC_AT_MOST, SC_GREATER, SC_AT_LEAST, SC_EQUAL, SC_UNEQUAL } ScRelation;

typedef enum {
    SC_EXPR_NUMBER,   /* number */
    SC_EXPR_TEXT,     /* ref.name */
    SC_EXPR_REF,      /* ref */
    SC_EXPR_SHARE,    /* `number%`, of its operand if it has one; 10% has the number 10 */
    SC_EXPR_PLUS,     /* +x */
    SC_EXPR_NEGATE,   /* -x */
    SC_EXPR_NOT,      /* not x */
    SC_EXPR_ADD,      /* x + y */
    SC_EXPR_SUBTRACT, /* x - y */
    SC_EXPR_MULTIPLY, /* x * y */
    SC_EXPR_DIVIDE,   /* x / y */
    SC_EXPR_AND,      /* x and y */
    SC_EXPR_OR,       /* x or y */
    SC_EXPR_COMPARE,  /* a chain of two or more operands, with a relation between neighbours */
    SC_EXPR_IF,       /* if x then y else z */
    SC_EXPR_LIST,     /* [operands...] */
    SC_EXPR_ITEM,     /* ref[x] */
    SC_EXPR_CALL,     /* ref.name(operands... [per per] [where filter]) */
} ScExprKind;

typedef struct ScExpr ScExpr;
struct ScExpr {
    ScExprKind kind;
    ScSpan span; /* with its parentheses, if any */
    bool parenthesised;
    uint32_t depth; /* of the tree below; the parser bounds it, so passes may recurse */
    ScRatio number;
    ScRef ref;
    SC_LIST(ScExpr *) operands;
    SC_LIST(ScRelation) relations;
    ScName per;
    ScExpr *filter;
};

typedef enum {
    SC_ACTION_SET,      /* target = value */
    SC_ACTION_ADD,      /* target += value, or target +value and target -value with their sign */
    SC_ACTION_SUBTRACT, /* target -= value */
    SC_ACTION_WORD,     /* a target alone, such as `win` */
} ScActionKind;

typedef struct {
    ScActionKind kind;
    ScSpan span;
    ScRef target;
    ScExpr *value;
} ScActionNode;

/* A word among a declaration's options or a statement's settings, with the value after it, if any:
   `number`, `min 0`, `choice [...]`, `tier 1`, `retired`. Which words are allowed is checked later.
 */
typedef struct {
    ScName word;
    ScExpr *value;
} ScFieldOption;
typedef SC_LIST(ScFieldOption) ScFieldOptionList;

typedef struct ScKeyNode ScKeyNode;
typedef SC_LIST(ScKeyNode) ScKeyNodeList;
struct ScKeyNode {
    ScSpan span; /* with `lowest` */
    bool lowest;
    ScExpr *value; /* NULL for `among`, which has the rest */
    ScKeyNodeList among;
    bool common, repeat, if_all_met;
    ScExpr *allowing;
};

/* One item of an example: `bye`, `cost 4500`, `vp 1200:1000`, `obj opp`, `army "Orks":"Elves"` or
   `stakes [1, 2]`. A number may be signed, and may be a fraction such as 1/3. */
typedef struct {
    ScSpan span;
    ScRef ref;
    SC_LIST(ScRatio) numbers; /* one for each side, as are the texts */
    ScNameList texts;
    ScName word;
    ScExpr *list;
} ScExampleItem;
typedef SC_LIST(ScExampleItem) ScExampleItemList;

/* Each comment names the members of ScStatement that the form fills. */
typedef enum {
    SC_STMT_TITLE,       /* title text */
    SC_STMT_USE,         /* use name | use text */
    SC_STMT_PARAM,       /* param name = value */
    SC_STMT_DEFINE,      /* define name [(parameters)] = keys; an expression is one key */
    SC_STMT_POINT,       /* point name [text] options; the kind is among the options */
    SC_STMT_FACT,        /* fact name [text] options */
    SC_STMT_TRAIT,       /* trait name [text] options */
    SC_STMT_ENTRANTS,    /* entrants text */
    SC_STMT_ADJUSTMENTS, /* adjustments text */
    SC_STMT_SEED,        /* seed value */
    SC_STMT_START,       /* start text */
    SC_STMT_SIDES,       /* sides value [to second] | sides all */
    SC_STMT_PLACE,       /* place by keys [where second] */
    SC_STMT_COUNTING,    /* counting value */
    SC_STMT_RULE,        /* when value => actions | always => actions */
    SC_STMT_ELSE,        /* else [when value] => actions */
    SC_STMT_REQUIRE,     /* require value [text] */
    SC_STMT_ENSURE,      /* ensure value [text] */
    SC_STMT_EXAMPLE,     /* example inputs => results */
    SC_STMT_MEASURE,     /* measure name [text] = value */
    SC_STMT_RANK,        /* rank by keys */
    SC_STMT_PAIR,        /* pair by keys */
    SC_STMT_SHOW,        /* show keys */
    SC_STMT_UNRANKED,    /* unranked where value */
    SC_STMT_ANNUL,       /* annul where value */
    SC_STMT_TEAM,        /* team { body } */
    SC_STMT_CAP,         /* cap options */
    SC_STMT_FORMAT,      /* format { body } */
    SC_STMT_UNIT,        /* unit name */
    SC_STMT_TIER,        /* tier name first to value of options; the options are `by N`, `cap N`, */
    SC_STMT_FINAL,       /*   `duel`, and `at N`, whose tier after `all` is in `other` */
    SC_STMT_CLOSING,     /*   `final` and `closing` have the form of `tier` */
    SC_STMT_EVENT,       /* event { body } */
    SC_STMT_DIVISION,    /* division text options */
    SC_STMT_INVITE,      /* invite top value by keys */
    SC_STMT_SCHEDULE,    /* schedule value round per day [, registration second hours] */
    SC_STMT_STAGE,       /* stage name { body } */
    SC_STMT_POT_TOP,     /* pot top value */
    SC_STMT_POT_WHERE,   /* pot where value */
    SC_STMT_ROUND_ROBIN, /* round_robin [value groups] options; the one option is `twice` */
    SC_STMT_SWISS,       /* swiss value rounds [of other] */
    SC_STMT_AVOID,       /* avoid same name [until round value] */
    SC_STMT_BALANCE,     /* balance name */
    SC_STMT_METHOD,      /* pair name, which is `slide` or `fold` */
    SC_STMT_UNTIL,       /* until value */
    SC_STMT_SPARE,       /* spare where value */
    SC_STMT_LINEUP,      /* lineup value */
    SC_STMT_LEGS,        /* legs value [, final second] */
    SC_STMT_BEST_OF,     /* best of value [, final second] */
    SC_STMT_KNOCKOUT,    /* knockout options, with commas between */
    SC_STMT_ADVANCE,     /* advance value [, best second | per other] */
    SC_STMT_CARRY,       /* carry */
    SC_STMT_PRIZE,       /* prize text to place value | to highest keys | to lowest keys, then
                              [of of] and the options `where` and `per` */
    SC_STMT_BROKEN,      /* a line with a syntax error; `name` is set if it began to declare one */
} ScStatementKind;

typedef struct ScStatement ScStatement;
typedef SC_LIST(ScStatement *) ScStatementList;

/* Any statement parses in any block. Where it may stand is checked later. */
struct ScStatement {
    ScStatementKind kind;
    ScSpan span, keyword;
    ScName name, text, of, other;
    ScNameList parameters;
    ScExpr *value, *second;
    ScFieldOptionList options;
    SC_LIST(ScActionNode) actions;
    ScKeyNodeList keys;
    ScExampleItemList inputs, results;
    ScStatementList body;
};

#endif
