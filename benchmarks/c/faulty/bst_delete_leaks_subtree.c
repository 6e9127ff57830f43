/* Deleting the minimum of a search tree forgets its right subtree. */
#include <stdlib.h>

struct tree { int key; struct tree *left, *right; };

static struct tree *insert(struct tree *t, int key) {
    if (!t) {
        t = calloc(1, sizeof *t);
        t->key = key;
    } else if (key < t->key) {
        t->left = insert(t->left, key);
    } else {
        t->right = insert(t->right, key);
    }
    return t;
}

static struct tree *without_minimum(struct tree *t) {
    if (t->left) {
        t->left = without_minimum(t->left);
        return t;
    }
    free(t);
    return NULL;
}

int main(void) {
    struct tree *root = NULL;
    for (int n = rand(); n > 0; n--) root = insert(root, rand());
    while (root) root = without_minimum(root);
}
