# Published beside modelled, for BAWS and Zorua. ARG1 is the folder of baws.csv and zorua.csv.
set datafile separator comma columnheaders
set style fill solid 0.45 noborder
set boxwidth 0.6
set xtics nomirror scale 0
set grid ytics
set key above horizontal
set yrange [0:*]
set offsets 0.6, 0.6, graph 0.06, 0
published = "with boxes linecolor '#0072B2' title 'published'"
modelled = "with points pointtype 7 linecolor '#D55E00' title 'modelled'"

set terminal svg size 560,400 font 'sans,12' background 'white' noenhanced
set output ARG1 . '/baws.svg'
set title 'Barrier-aware scheduling on a GTX 480'
set xlabel 'Scheduler that baws replaces'
set ylabel 'Mean gain (%)'
plot ARG1 . '/baws.csv' using 0:'published':xtic(1) @published, '' using 0:'modelled' @modelled

set terminal svg size 1100,720 font 'sans,12' background 'white' noenhanced
set output ARG1 . '/zorua.svg'
unset xlabel
set multiplot layout 2,2 title 'Zorua: how much the choice of registers, block and shared memory matters'
do for [measure in 'range loss'] {
    do for [policy in 'block zorua'] {
        set title 'allocation=' . policy
        set ylabel measure eq 'range' ? 'Performance range (%)' : 'Worst porting loss (%)'
        least_top = measure eq 'range' ? 350 : 150
        set yrange [0:least_top<*]
        name = policy . '_' . measure
        plot ARG1 . '/zorua.csv' using 0:(column('published_' . name)):xtic(1) @published, \
            '' using 0:(column(name)) @modelled
    }
}
unset multiplot
