#!/usr/bin/env bash
# A layer can include the layers that it may use, and no others.
# shellcheck source=tests/system/common.sh
source "$(dirname -- "$0")/common.sh"

declare -A may_use=(
    [base]=""
    [streaming]="base"
    [svo]="base"
    [fixtures]="base"
    [runtime]="base streaming svo"
    [navgen]="base streaming svo runtime"
    [builders]="base streaming svo runtime navgen"
    [inspect]="base streaming svo runtime navgen builders"
    [cli]="base streaming svo runtime navgen builders inspect fixtures"
)

for used in "${!may_use[@]}"; do
    header=$(cd "$source_dir" && find "$used" -name '*.h' -print -quit)
    for layer in "${!may_use[@]}"; do
        mapfile -t flags < <(sed 's/^/-I/' "$build_dir/tests/system/$layer.includes")
        # -MG lists a header that cannot be found under the bare name that it was given.
        found=yes
        echo "#include \"$header\"" | "$CC" "${flags[@]}" -MM -MG -x c - >listing
        if grep -qE " $header( |\$)" listing; then
            found=no
        fi
        allowed=no
        if [[ " $layer ${may_use[$layer]} " == *" $used "* ]]; then
            allowed=yes
        fi
        [[ $found == "$allowed" ]] || fail "$layer/ finds $header: $found; allowed: $allowed"
    done
done

# A relative path would get round the rule.
cd "$source_dir"
if grep -rnE '#include *["<].*\.\./' "${!may_use[@]}"; then
    fail "spell includes from the top of the tree"
fi
