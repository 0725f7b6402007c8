// Has a bucket for each frequency below the length, but one character can fill the string.
#include <cstdio>
#include <string>
#include <vector>

int main() {
    const std::string order = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    int tests;
    std::scanf("%d", &tests);
    while (tests--) {
        char text[400];
        std::scanf("%399s", text);
        int counts[128] = {}, length = 0;
        for (; text[length]; length++) counts[int(text[length])]++;

        std::vector<std::string> buckets(length);
        for (char c : order) buckets.at(counts[int(c)]).append(counts[int(c)], c);
        for (int i = length - 1; i > 0; i--) std::printf("%s", buckets[i].c_str());
        std::puts("");
    }
}
