-- Prints name,tp,sos,extended_sos. Rounding keeps noise from splitting ties.
WITH games AS (
  SELECT a, b, "a.vp" - "b.vp" AS gap, objective
  FROM read_csv(getenv('GAMES'), header = true, auto_detect = false, columns = {
    'round': 'INTEGER', 'a': 'VARCHAR', 'b': 'VARCHAR',
    'a.vp': 'INTEGER', 'b.vp': 'INTEGER', 'objective': 'VARCHAR'})
), scored AS (
  SELECT a, b, swing(gap, objective) AS swing FROM games
), sides AS MATERIALIZED (
  SELECT CASE side WHEN 1 THEN a ELSE b END AS name, CASE side WHEN 1 THEN b ELSE a END AS opponent,
         10 + side * swing AS tp
  FROM scored, (VALUES (1), (-1)) AS t(side)
), totals AS MATERIALIZED (
  SELECT name, sum(tp) AS tp, avg(tp) AS per_match FROM sides GROUP BY name
), schedule AS MATERIALIZED (
  SELECT sides.name, avg(per_match) AS sos
  FROM sides JOIN totals ON totals.name = opponent GROUP BY sides.name
), extended AS (
  SELECT sides.name, avg(sos) AS extended_sos
  FROM sides JOIN schedule ON schedule.name = opponent GROUP BY sides.name
)
SELECT name, tp, round(sos, 9), round(extended_sos, 9)
FROM totals JOIN schedule USING (name) JOIN extended USING (name)
ORDER BY 2 DESC, 3 DESC, 4 DESC, name;
