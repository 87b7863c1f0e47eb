import { ActionIcon, Group } from '@mantine/core';
import { IconZoomIn, IconZoomOut } from '@tabler/icons-react';
import { useRef, useState } from 'react';
import type { CSSProperties, ReactNode } from 'react';
import { flushSync } from 'react-dom';
import classes from './board.module.css';
import { Banner, Effects } from './effects';
import { Motions, usePlaying } from './scene';
import type { Scene } from './scene';

const MAX_ZOOM = 8;

export interface KeyEntry {
  readonly label: string;
  /** What is drawn for it, in a square of `swatchSize`. */
  readonly swatch: ReactNode;
}

interface Props {
  readonly width: number;
  readonly height: number;
  readonly margin: number;
  readonly entries: readonly KeyEntry[];
  readonly swatchSize: number;
  readonly scene: Scene;
  readonly children: ReactNode;
}

/** A drawing in the game's own units, fitted to the page, with its key and a zoom. */
export function BoardFrame({
  width,
  height,
  margin,
  entries,
  swatchSize,
  scene,
  children,
}: Props): ReactNode {
  const [{ effects, motions }, endEffect] = usePlaying(scene);
  const isPlayed = scene.pace !== undefined;
  const [zoom, setZoom] = useState(1);
  const [across, down] = [width + 2 * margin, height + 2 * margin];
  const shape = { '--shape': Math.min(2, across / down) } as CSSProperties;
  const view = useRef<HTMLDivElement>(null);

  /** What is in the middle stays there. */
  function zoomBy(factor: number): void {
    if (!view.current) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = view.current;
    flushSync(() => setZoom(zoom * factor));
    view.current.scrollTo(
      (scrollLeft + clientWidth / 2) * factor - clientWidth / 2,
      (scrollTop + clientHeight / 2) * factor - clientHeight / 2,
    );
  }

  return (
    <div className={classes.frame}>
      <Banner
        effects={effects}
        standing={isPlayed ? undefined : scene.cues.find((cue) => cue.kind === 'announce')}
      />
      <div ref={view} className={classes.window} style={shape}>
        <svg
          viewBox={`${-margin} ${-margin} ${across} ${down}`}
          width={`${zoom * 100}%`}
          height={`${zoom * 100}%`}
          role="group"
          aria-label="Board"
          data-playing={isPlayed || undefined}
        >
          <Motions value={motions}>{children}</Motions>
          <Effects effects={effects} size={scene.size} width={width} onEnd={endEffect} />
        </svg>
      </div>
      <Group gap={4} px="sm" py={3} wrap="nowrap">
        <ul className={classes.key} aria-label="Key">
          {entries.map(({ label, swatch }, index) => (
            <li key={index}>
              <svg viewBox={`0 0 ${swatchSize} ${swatchSize}`} width={16} height={16} aria-hidden>
                {swatch}
              </svg>
              {label}
            </li>
          ))}
        </ul>
        <ActionIcon
          variant="default"
          aria-label="Zoom out"
          disabled={zoom === 1}
          onClick={() => zoomBy(1 / 2)}
        >
          <IconZoomOut size={16} />
        </ActionIcon>
        <ActionIcon
          variant="default"
          aria-label="Zoom in"
          disabled={zoom === MAX_ZOOM}
          onClick={() => zoomBy(2)}
        >
          <IconZoomIn size={16} />
        </ActionIcon>
      </Group>
    </div>
  );
}
