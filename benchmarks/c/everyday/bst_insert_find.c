/* A search tree: iterative insertion through a pointer to the link, a lookup, and recursive disposal. */
#include <stdio.h>
#include <stdlib.h>

typedef struct tree { int key; struct tree *left, *right; } tree;

static void insert(tree **link, int key) {
    while (*link && (*link)->key != key)
        link = key < (*link)->key ? &(*link)->left : &(*link)->right;
    if (*link) return;
    *link = calloc(1, sizeof **link);
    (*link)->key = key;
}

static int contains(const tree *t, int key) {
    while (t && t->key != key) t = key < t->key ? t->left : t->right;
    return t != NULL;
}

static void dispose(tree *t) {
    if (!t) return;
    dispose(t->left);
    dispose(t->right);
    free(t);
}

int main(void) {
    tree *root = NULL;
    for (int n = rand(); n > 0; n--) insert(&root, rand());
    printf("%d\n", contains(root, 42));
    dispose(root);
}
