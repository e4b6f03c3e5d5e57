# A bar from 1 to each speedup, and a line over its interval.
set grid xtics linestyle 20
plot $boxes using 1:3:1:2:3:4:5 with boxxyerror \
        linecolor palette linewidth 0.3 * pt fillstyle solid 1 border rgb 'black', \
    $intervals using 2:1:($3 - $2):(0) with vectors nohead linestyle 18
